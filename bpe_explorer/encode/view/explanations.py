"""Under the playground: one way at a time to look into its tokens."""

from dataclasses import dataclass

import streamlit as st

from bpe_explorer.answers.view import TypedIds, ids_box
from bpe_explorer.corpus.links import LEFT_OUT, LONGEST_VALUE
from bpe_explorer.corpus.scene import Scene
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.encode import results
from bpe_explorer.encode.aligned import by_byte
from bpe_explorer.encode.decoding import decoding
from bpe_explorer.encode.grids import EXPLANATION
from bpe_explorer.encode.playground import text_of
from bpe_explorer.encode.view.playground import Shown
from bpe_explorer.encode.view.question import is_hidden, offer_to_hide, show_question
from bpe_explorer.encode.view.side_by_side import choose_sides
from bpe_explorer.encode.word.by_rank import whole_words_note
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.markers import marker_note
from bpe_explorer.server.files import download
from bpe_explorer.server.messages import notice, quiet
from bpe_explorer.server.session import browser_stored
from bpe_explorer.server.widgets import bind_widget, choose_one, popover
from bpe_explorer.stepper.offline import offline_copy
from bpe_explorer.stepper.view import show_stepper
from bpe_explorer.tokens.figures import Figure
from bpe_explorer.tokens.view import show_figures

VIEWS = {
    "word": "One word",
    "stages": "Stages",
    "steps": "All steps",
    "beside": "Side by side",
    "bytes": "Bytes",
    "decode": "Decode",
}


def show_explanation(space: Workspace, chosen: Handle, shown: Shown | None) -> None:
    scene = space.scene
    if scene.view == "auto" and scene.encoding_step:  # a link to a step
        scene.view = "steps"
    asked = shown if shown and is_hidden(scene, shown.encoding) else None
    with st.container():  # always there, so that a note does not rebuild what follows
        if shown and (note := marker_note([chosen], text_of(scene), scene.specials == "tokens")):
            quiet(note)
    has_steps = chosen.tokenizer.model.applies_merges
    views = {name: title for name, title in VIEWS.items() if name != "steps" or has_steps}
    view = scene.view if scene.view in views else "word"
    state = bind_widget("encode_view", view, lambda name: setattr(scene, "view", name))
    with st.container(horizontal=True, vertical_alignment="center"):
        choose_one("Look into", views, wrap=True, disabled=bool(asked), **state)
        offer_to_hide(scene)
    # The stepper marks itself for the projector.
    key = "view_steps" if view == "steps" and not asked else f"projected_{view}"
    with st.container(key="explanation"), st.container(key=key):
        if asked:
            show_question(chosen, asked.encoding)
        elif view == "decode":
            _decode(scene, chosen, shown)
        elif not shown:
            quiet("There are no tokens to explain. Type a few words above.")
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
        return [by_byte(encoding, chosen.notation, token)]
    return [choose_sides(space, shown)]


def _steps(space: Workspace, shown: Shown) -> None:
    scene, (chosen, encoding, _, _) = space.scene, shown
    with st.container(), st.spinner("Recording the steps…"):
        run = results.run_of(chosen, encoding)
        if note := whole_words_note(chosen.tokenizer.bpe, encoding):
            quiet(note)
    show_stepper(run, scene, "encoding_step")
    popover(
        "Take these steps away",
        "offline",
        lambda: download(
            "bpe-encoding.html", offline_copy(run, scene.encoding_step), "Offline copy"
        ),
        size="small",
    )


@dataclass
class LinkedIds:
    written: str = ""  # what the address said of the ids in the box


def _decode(scene: Scene, chosen: Handle, shown: Shown | None) -> None:
    tokenizer, notation, linked = chosen.tokenizer, chosen.notation, browser_stored(LinkedIds)
    if scene.ids != linked.written:  # a link wins over what the browser remembers
        browser_stored(TypedIds).write("" if scene.ids == LEFT_OUT else scene.ids)
    typed = ids_box(
        "Leave this blank to decode the ids above" if shown else "[257, 259]", tokenizer.vocab_size
    )
    if typed is None and scene.ids == LEFT_OUT != linked.written:
        notice("This link lacks its ids, which were too many for an address. Paste them here.")
        return
    written = " ".join(map(str, typed or ()))
    linked.written = written if len(written) <= LONGEST_VALUE else LEFT_OUT
    if scene.ids != linked.written:
        scene.ids = linked.written
        st.rerun()  # the address and Share are written before the box is read
    ids = shown.encoding.ids if typed is None and shown else typed
    if ids:
        show_figures(*decoding(ids, tokenizer, notation), key="encode_decoding", bundle=EXPLANATION)
