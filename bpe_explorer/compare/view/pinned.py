"""What does a setting change?"""

from collections.abc import Callable
from functools import partial

import streamlit as st

from bpe_explorer.charts.colours import NEUTRAL
from bpe_explorer.charts.view import Table, finished_table, fold, show_chart_row, show_table
from bpe_explorer.compare.charts import score_charts
from bpe_explorer.compare.notes import caveats, loss_note
from bpe_explorer.compare.pinned import (
    change_verdict,
    differences,
    differing_tokens,
    vocabulary_panels,
)
from bpe_explorer.compare.scores import Score, score_all, score_table
from bpe_explorer.compare.view.texts import chosen_texts
from bpe_explorer.corpus.method import Pin
from bpe_explorer.corpus.page_views import CompareView
from bpe_explorer.corpus.training import check_corpus
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.view.compared import trained_handle
from bpe_explorer.recording.run import ALGORITHM_NAMES
from bpe_explorer.server.cache import remember
from bpe_explorer.server.messages import finding, quiet
from bpe_explorer.server.session import guarded
from bpe_explorer.tokens.view import show_figures


def show_pinned(space: Workspace) -> None:
    view, texts, now = space.view(CompareView), chosen_texts(space), _this_run(space)
    pin = view.pin or now
    check_corpus(texts.training, pin.settings)
    handles = [
        trained_handle(space, texts.training, each.settings, each.method) for each in (pin, now)
    ]
    before, after = score_all(handles, texts)
    changes = [differences(pin.settings, now.settings), differences(now.settings, pin.settings)]
    described = "Pinned: {}. Now: {}.".format(*map(", ".join, changes)) if changes[0] else ""
    if pin == now:
        finding("This run is pinned.", "Now change something in Settings, and see what it does.")
    else:
        finding(change_verdict(before, after), described)
    scores = [_named("Pinned", before._replace(colour=NEUTRAL)), _named("Now", after)]
    with st.container(key="projected_scores", gap="xsmall"):
        show_chart_row(*score_charts(scores, texts, described))
        quiet(loss_note({each.name: each.loss for each in scores}))
    quiet(caveats(space.scene, texts, has_bpe=True))
    if pin != now:
        show_figures(vocabulary_panels(*handles), key="pinned")

    def details() -> None:
        table = finished_table(score_table(scores, texts, view.d_model), "Text", "d_model")
        show_table(table, "pinned-and-now.csv")
        if len((tokens := _differing(*handles)).shown):
            show_table(tokens, "differing-tokens.csv", "the tokens that differ")

    fold("All the figures, and all the tokens that differ", "pinned", details)


@remember
def _differing(pinned: Handle, now: Handle) -> Table:
    return finished_table(differing_tokens(pinned, now))


def _this_run(space: Workspace) -> Pin:
    method = space.scene.method
    return Pin(method.used(space.scene.settings), method.in_effect())


def _named(side: str, score: Score) -> Score:
    return score._replace(measured=score.measured._replace(tokenizer=f"{side}: {score.name}"))


def offer_to_pin(space: Workspace, close: Callable[[], object]) -> None:
    """Draw the buttons that set and clear the pin. Each calls `close`, to uncover the result."""
    view, now = space.view(CompareView), _this_run(space)
    changes = _changes(space, now)

    def use(pin: Pin | None) -> None:
        view.pin, view.part = pin, "pinned" if pin else "tokenizers"
        close()

    def change() -> None:
        pin = view.pin or now
        if chosen := changes.get(st.session_state["change"]):
            chosen()
        use(pin)

    st.caption("To see what a setting does, pin this run and then change the setting.")
    with st.container(horizontal=True, gap="xsmall"):
        st.button(
            "Pin this run",
            icon=":material/push_pin:",
            on_click=partial(use, now),
            disabled=view.pin == now,
        )
        st.menu_button("Try a change", list(changes), key="change", on_click=guarded(change))
        if view.pin:
            st.button("Unpin", on_click=partial(use, None))


def _changes(space: Workspace, now: Pin) -> dict[str, Callable[[], object]]:
    changes: dict[str, Callable[[], object]] = {}
    if now.method.start:
        changes["Start from bytes"] = partial(space.use_start, "")
    if now.settings.split != "gpt2" and not now.method.start:
        changes["Split by GPT-2's pattern"] = partial(space.change_settings, split="gpt2")
    if not (now.settings.lowercase or now.method.start):
        changes["Lowercase"] = partial(space.change_settings, lowercase=True)
    for algorithm, name in ALGORITHM_NAMES.items():
        if algorithm != now.method.algorithm:
            changes[name] = partial(space.use_algorithm, algorithm)
    return changes
