"""Under the playground: one way at a time to look into its tokens."""

import streamlit as st

from bpe.app.answers.view import ids_box
from bpe.app.corpus.workspace import Workspace
from bpe.app.encode import results
from bpe.app.encode.aligned import by_byte
from bpe.app.encode.bundles import EXPLANATION
from bpe.app.encode.decoding import decoding
from bpe.app.encode.view.playground import Shown
from bpe.app.encode.view.side_by_side import choose_sides
from bpe.app.picker.chosen import Chosen
from bpe.app.server.files import download
from bpe.app.server.messages import quiet
from bpe.app.server.widgets import choose_one, showing
from bpe.app.stepper.figures import Figure
from bpe.app.stepper.offline import offline_copy
from bpe.app.stepper.view import show_figures, show_stepper
from bpe.encoder import BPE

VIEWS = {
    "word": "One word",
    "stages": "Stages",
    "steps": "All steps",
    "beside": "Side by side",
    "bytes": "Bytes",
    "decode": "Decode",
}


def show_explanation(space: Workspace, chosen: Chosen, shown: Shown | None) -> None:
    scene = space.scene
    if scene.view == "auto" and scene.encoding_step:  # a link to a step
        scene.view = "steps"
    has_steps = isinstance(chosen.tokenizer.model, BPE)
    views = {name: title for name, title in VIEWS.items() if name != "steps" or has_steps}
    view = scene.view if scene.view in views else "word"
    state = showing("encode_view", view, lambda name: setattr(scene, "view", name))
    choose_one("Look into", views, wrap=False, **state)
    with st.container(key=f"view_{view}"):
        if view == "decode":
            _decode(chosen, shown)
        elif not shown:
            quiet("Type a few words above.")
        elif view == "steps":
            _steps(space, shown)
        else:
            show_figures(*_figures(view, space, shown), key=f"encode_{view}", bundle=EXPLANATION)


def _figures(view: str, space: Workspace, shown: Shown) -> list[Figure]:
    chosen, encoding, token, focus = shown
    if view == "word":
        return results.word_figures(chosen, encoding, focus)
    if view == "stages":
        return results.stage_figures(chosen, encoding)
    if view == "bytes":
        return [by_byte(encoding, chosen.lexicon, token)]
    return [choose_sides(space, shown)]


def _steps(space: Workspace, shown: Shown) -> None:
    scene, (chosen, encoding, _, _) = space.scene, shown
    stage = st.container()
    download(
        "bpe-encoding.html",
        lambda: offline_copy(results.run_of(chosen, encoding), scene.encoding_step),
        "Offline copy of these steps",
        size="small",
    )
    with st.spinner("Recording the steps…"):  # last, so that it moves no button
        run = results.run_of(chosen, encoding)
    with stage:
        show_stepper(run, scene, "encoding_step")


def _decode(chosen: Chosen, shown: Shown | None) -> None:
    tokenizer, lexicon = chosen.load()
    typed = ids_box("Blank: all the ids above" if shown else "[257, 259]", tokenizer.vocab_size)
    ids = shown.encoding.ids if typed is None and shown else typed
    if ids:
        show_figures(*decoding(ids, tokenizer, lexicon), key="encode_decoding", bundle=EXPLANATION)
