"""The parts of the Vocabulary page."""

from typing import Any

import streamlit as st
from msgspec import Struct

from bpe_explorer.charts.view import show_chart
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.page_views import VocabularyView
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.bundles import Bundle, files_in
from bpe_explorer.server.components import mount, on_message
from bpe_explorer.server.messages import notice
from bpe_explorer.server.widgets import bind_widget, page_tabs, row
from bpe_explorer.tokens.bundles import BUTTON_FILES, CHIP_FILES, figure_bundle
from bpe_explorer.tokens.wording import RARE
from bpe_explorer.vocabulary.catalogue import catalogue_of
from bpe_explorer.vocabulary.overview import headline, length_chart, rank_chart
from bpe_explorer.vocabulary.portrait import portrait
from bpe_explorer.vocabulary.wall import VIEWS, wall_of

WALL = Bundle(
    "wall", CHIP_FILES + BUTTON_FILES + files_in("vocabulary", "wall.html wall.css wall.js")
)
PORTRAIT = figure_bundle(
    "portrait", *BUTTON_FILES, *files_in("vocabulary", "portrait.css portrait.js")
)
LONGEST_QUERY = 200
HANDFUL = 12  # learned tokens, which need no filter and no search


class _Choice(Struct):
    token: int | None = None
    page: int | None = None


def show_vocabulary(view: VocabularyView, chosen: Handle, corpus: Corpus | None) -> None:
    """Draw the page. Without a corpus, no uses are counted."""
    st.markdown(headline(chosen, corpus))
    view.search = view.search[:LONGEST_QUERY]
    is_handful = 0 < len(catalogue_of(chosen).learned) <= HANDFUL
    if not is_handful or view.search or view.listing != "learned":
        st.session_state["filtered"] = chosen.key  # controls that a link brought stay in place
    if st.session_state.get("filtered") == chosen.key:
        _controls(view)
    if not (wall := wall_of(chosen, corpus, view)):
        notice(_why_none(view))
        return

    def choose(sent: _Choice) -> None:
        view.token = None if sent.token is None else abs(sent.token)
        view.page = wall.page if sent.page is None else abs(sent.page)

    def show(bundle: Bundle, payload: object) -> None:
        mount(bundle, payload, bundle.name, **on_message(bundle.name, "choice", _Choice, choose))

    left, right = st.columns([3, 2], gap="medium")
    with left, st.container(key="projected_wall"):
        show(WALL, wall)
    with right:
        show(PORTRAIT, [portrait(wall.chosen, chosen, corpus)])
        if view.listing == "longest" and (chart := length_chart(chosen)):
            show_chart(chart)
        elif view.listing == "common" and corpus:
            show_chart(rank_chart(chosen, corpus))


def _controls(view: VocabularyView) -> None:
    def bound(name: str, key: str) -> dict[str, Any]:
        def change(value: object) -> None:
            vars(view).update({name: value}, page=0, token=None)

        return bind_widget(key, getattr(view, name), change)

    with row():
        titles = {name: title for name, (title, _) in VIEWS.items()}
        page_tabs("View", titles, **bound("listing", "vocabulary_view"))
        st.text_input(
            "Search",
            placeholder="Search text, id or bytes",
            live=True,
            label_visibility="collapsed",
            width=340,
            **bound("search", "search"),
        )


def _why_none(view: VocabularyView) -> str:
    if view.search:
        where = "" if view.listing in ("learned", "order") else f" under {VIEWS[view.listing][0]}"
        return f"No token{where} matches “{view.search}”."
    if view.listing == "rare":
        return f"No learned token is used fewer than {RARE} times."
    return "Nothing has been learned. Add text to the corpus, or choose All for the base symbols."
