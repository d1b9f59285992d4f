"""What does a setting change?"""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe_explorer.charts.colours import NEUTRAL
from bpe_explorer.charts.view import download_table
from bpe_explorer.compare.pinned import (
    change_verdict,
    differences,
    differing_tokens,
    vocabulary_panels,
)
from bpe_explorer.compare.scores import Score, with_caveats
from bpe_explorer.compare.view.texts import (
    choose_measure,
    chosen_texts,
    score_all,
    show_score_table,
    show_scores,
)
from bpe_explorer.corpus.method import Pin
from bpe_explorer.corpus.training import check_corpus
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.picker.view.compared import trained_handle
from bpe_explorer.recording.run import ALGORITHM_NAMES
from bpe_explorer.server.messages import finding, quiet
from bpe_explorer.server.session import guarded
from bpe_explorer.tokens.view import show_figures


def show_pinned(space: Workspace, controls: DeltaGenerator) -> None:
    scene = space.scene
    pin, now = scene.pin, Pin(scene.settings, scene.method.in_effect())
    with controls:
        choose_measure(space)
        repin = partial(setattr, scene, "pin", now)
        st.button("Pin this run", icon=":material/push_pin:", on_click=repin, disabled=pin == now)
        if pin:
            st.button("Unpin", on_click=partial(setattr, scene, "pin", None))
        _offer_changes(space, now)
    with st.container(gap="xsmall"):
        if pin is None or pin == now:
            first = "Pin this run, then change" if pin is None else "This run is pinned. Now change"
            st.markdown(
                f"{first} something in **Settings**, or pick from **Try a change**. Both runs "
                "then stand side by side, with the tokens that only one of them has."
            )
            return
        texts = chosen_texts(space)
        check_corpus(texts.training, pin.settings)
        handles = [
            trained_handle(space, texts.training, each.settings, each.method) for each in (pin, now)
        ]
        before, after = score_all(handles, texts)
    scores = [_named("Pinned", before._replace(colour=NEUTRAL)), _named("Now", after)]
    changes = [differences(pin.settings, now.settings), differences(now.settings, pin.settings)]
    described = "Pinned: {}. Now: {}.".format(*map(", ".join, changes)) if changes[0] else ""
    finding(change_verdict(before.measured, after.measured), described)
    with st.container(gap="xsmall"):
        show_scores(scores, texts, described)
        quiet(with_caveats(texts.note, space, handles, texts.measured))
    show_figures(vocabulary_panels(*handles), key="pinned")
    if len(tokens := differing_tokens(*handles)):
        with st.expander("All the tokens that differ"):
            st.dataframe(tokens, hide_index=True)
            download_table("differing-tokens.csv", tokens, "Download these tokens (CSV)")
    show_score_table(scores, texts, scene.d_model, "pinned-and-now.csv")


def _named(side: str, score: Score) -> Score:
    return score._replace(measured=score.measured._replace(tokenizer=f"{side}: {score.name}"))


def _offer_changes(space: Workspace, now: Pin) -> None:
    changes: dict[str, Callable[[], object]] = {}
    if now.settings.split != "gpt2":
        changes["Split by GPT-2's pattern"] = partial(space.change_settings, split="gpt2")
    if not now.settings.lowercase:
        changes["Lowercase"] = partial(space.change_settings, lowercase=True)
    for algorithm, name in ALGORITHM_NAMES.items():
        if algorithm != now.method.algorithm:
            changes[name] = partial(space.use_algorithm, algorithm)

    def change() -> None:
        space.scene.pin = space.scene.pin or now
        if chosen := changes.get(st.session_state["change"]):
            chosen()

    st.menu_button("Try a change", list(changes), key="change", on_click=guarded(change))
