"""What does a setting change?"""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe_explorer.charts.colours import NEUTRAL
from bpe_explorer.charts.view import Table, finished_table, fold_table
from bpe_explorer.compare.notes import caveats
from bpe_explorer.compare.pinned import (
    change_verdict,
    differences,
    differing_tokens,
    vocabulary_panels,
)
from bpe_explorer.compare.scores import Score
from bpe_explorer.compare.view.scores import finished_scores, score_all, show_scores
from bpe_explorer.compare.view.texts import choose_measure, chosen_texts
from bpe_explorer.corpus.method import Pin
from bpe_explorer.corpus.page_views import CompareView
from bpe_explorer.corpus.training import check_corpus
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.view.compared import trained_handle
from bpe_explorer.recording.run import ALGORITHM_NAMES
from bpe_explorer.server.cache import remember
from bpe_explorer.server.messages import finding
from bpe_explorer.server.session import guarded
from bpe_explorer.tokens.figures import packed
from bpe_explorer.tokens.view import show_figures


def show_pinned(space: Workspace, controls: DeltaGenerator) -> None:
    scene, view = space.scene, space.view(CompareView)
    pin, now = view.pin, Pin(scene.method.used(scene.settings), scene.method.in_effect())
    with controls:
        choose_measure(space)
        repin = partial(setattr, view, "pin", now)
        st.button("Pin this run", icon=":material/push_pin:", on_click=repin, disabled=pin == now)
        if pin:
            st.button("Unpin", on_click=partial(setattr, view, "pin", None))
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
    finished = finished_scores(scores, texts, view.d_model, described)
    with st.container(gap="xsmall"):
        show_scores(finished, caveats(space, handles, texts))
    panels, tokens = _vocabularies(*handles)
    show_figures(panels, key="pinned")
    fold_table("All the figures", finished.table, "pinned-and-now.csv")
    if len(tokens.shown):
        fold_table("All the tokens that differ", tokens, "differing-tokens.csv", "these tokens")


@remember
def _vocabularies(pinned: Handle, now: Handle) -> tuple[bytes, Table]:
    return packed(vocabulary_panels(pinned, now)), finished_table(differing_tokens(pinned, now))


def _named(side: str, score: Score) -> Score:
    return score._replace(measured=score.measured._replace(tokenizer=f"{side}: {score.name}"))


def _offer_changes(space: Workspace, now: Pin) -> None:
    changes: dict[str, Callable[[], object]] = {}
    if now.method.start:
        changes["Start from scratch"] = partial(space.use_start, "")
    if now.settings.split != "gpt2" and not now.method.start:
        changes["Split by GPT-2's pattern"] = partial(space.change_settings, split="gpt2")
    if not (now.settings.lowercase or now.method.start):
        changes["Lowercase"] = partial(space.change_settings, lowercase=True)
    for algorithm, name in ALGORITHM_NAMES.items():
        if algorithm != now.method.algorithm:
            changes[name] = partial(space.use_algorithm, algorithm)

    def change() -> None:
        view = space.view(CompareView)
        pin = view.pin or now
        if chosen := changes.get(st.session_state["change"]):
            chosen()
        view.pin = pin

    st.menu_button("Try a change", list(changes), key="change", on_click=guarded(change))
