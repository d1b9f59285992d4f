"""The parts of the page, and the one control behind which their choices are."""

from functools import partial

import streamlit as st

from bpe_explorer.compare.view.pinned import offer_to_pin, show_pinned
from bpe_explorer.compare.view.size import show_size
from bpe_explorer.compare.view.texts import choose_measure
from bpe_explorer.compare.view.tokenizers import choose_rows, show_tokenizers
from bpe_explorer.corpus.page_views import CompareView
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.picker.view.compared import choose_compared
from bpe_explorer.server.navigation import is_projecting
from bpe_explorer.server.widgets import bind_field, page_tabs, popover, row

PARTS = {
    "tokenizers": ("Tokenizers", show_tokenizers),
    "size": ("Vocabulary size", show_size),
    "pinned": ("Pinned run", show_pinned),
}


def show_comparison(space: Workspace) -> None:
    view = space.view(CompareView)
    titles = {part: title for part, (title, _) in PARTS.items() if part != "pinned" or view.pin}
    part = view.part if view.part in titles else "tokenizers"
    with st.container(gap="xsmall"):
        if not is_projecting():
            _controls(space, titles, part)
        PARTS[part][1](space)


def _controls(space: Workspace, titles: dict[str, str], part: str) -> None:
    with row(horizontal_alignment="distribute", gap="xxsmall"):
        page_tabs("Question", titles, **bind_field(space.view(CompareView), "part", shown=part))
        popover("Change the comparison", "comparison", lambda: _choices(space, part), size="small")


def _choices(space: Workspace, part: str) -> None:
    """Draw only the controls that change this part."""
    with st.container(width=480, gap="xsmall"):
        if part == "tokenizers":
            choose_rows(space)
        if part != "pinned":
            choose_compared(space)
        if part != "size":
            choose_measure(space)
            offer_to_pin(space, close=partial(st.session_state.update, popover_comparison=False))
