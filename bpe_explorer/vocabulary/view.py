"""The parts of the Vocabulary page."""

from typing import Any

import streamlit as st
from msgspec import Struct

from bpe_explorer.charts.chart import Chart
from bpe_explorer.charts.view import show_chart
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.page_views import VocabularyView
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.bundles import Bundle, files_in
from bpe_explorer.server.components import mount, on_message
from bpe_explorer.server.messages import notice, progress_bar
from bpe_explorer.server.tabs import page_tabs
from bpe_explorer.server.widgets import bind_widget
from bpe_explorer.tokens.bundles import BUTTON_FILES, CHIP_FILES, figure_bundle
from bpe_explorer.tokens.wording import RARE
from bpe_explorer.vocabulary import results
from bpe_explorer.vocabulary.catalogue import first_new_id
from bpe_explorer.vocabulary.portrait import portrait
from bpe_explorer.vocabulary.wall import View, wall_of

WALL = Bundle(
    "wall", CHIP_FILES + BUTTON_FILES + files_in("vocabulary", "wall.html wall.css wall.js")
)
PORTRAIT = figure_bundle(
    "portrait", *BUTTON_FILES, *files_in("vocabulary", "portrait.css portrait.js")
)
LONGEST_QUERY = 200
HANDFUL = 12  # learned tokens, which need no filter and no search
VIEWS: dict[View, tuple[str, str]] = {
    "learned": ("Learned", "The number under a token is its id."),
    "order": ("All", "The learned tokens come first. The number under a token is its id."),
    "common": ("Most used", "The number under a token says how often the corpus uses it."),
    "rare": (
        "Rarely used",
        f"The corpus uses these learned tokens fewer than {RARE} times. The rarest are first.",
    ),
    "longest": ("Longest", "The tokens that stand for the most bytes come first."),
}


class _Choice(Struct):
    token: int | None = None
    page: int | None = None


def show_vocabulary(view: VocabularyView, chosen: Handle, corpus: Corpus | None) -> None:
    """Draw the page. Without a corpus, no uses are counted."""
    head = st.container()
    view.search = view.search[:LONGEST_QUERY]
    is_handful = 0 < len(results.catalogue_of(chosen).learned) <= HANDFUL
    if not is_handful or view.search or view.listing != "learned":
        st.session_state["filtered"] = chosen.key  # controls that a link brought stay in place
    if st.session_state.get("filtered") == chosen.key:
        _controls(view)
    with head:
        chart = _headline(view, chosen, corpus)
    tokens = results.tokens_of(chosen, corpus, view.listing, view.search)
    if not tokens:
        notice(_why_none(view))
        return
    usage = results.usage_of(chosen, corpus)
    tokenizer, notation = chosen.tokenizer, chosen.notation
    text = results.opening_of(corpus)
    wall = wall_of(
        tokens, view.page, view.listing, results.catalogue_of(chosen), usage, notation, text
    )
    wall.first_new = first_new_id(tokenizer)
    wall.caption += f" {VIEWS[view.listing][1]}"
    if view.token is not None and 0 <= view.token < tokenizer.vocab_size:
        wall.chosen = view.token
    elif view.search:
        wall.chosen = wall.tokens[0][0]

    def choose(sent: _Choice) -> None:
        view.token = None if sent.token is None else abs(sent.token)
        view.page = wall.page if sent.page is None else abs(sent.page)

    def show(bundle: Bundle, payload: object) -> None:
        mount(bundle, payload, bundle.name, **on_message(bundle.name, "choice", _Choice, choose))

    left, right = st.columns([3, 2], gap="medium")
    with left, st.container(key="projected_wall"):
        show(WALL, wall)
    with right:
        show(PORTRAIT, [portrait(wall.chosen, tokenizer, notation, usage, text)])
        if chart:
            show_chart(chart)


def _headline(view: VocabularyView, chosen: Handle, corpus: Corpus | None) -> Chart | None:
    """Say what the vocabulary holds, and return the view's chart.

    The first sentence stands while the uses are counted.
    """
    sentence = st.markdown(results.overview_of(chosen, None, "order")[0])
    size = corpus.size if corpus else 0
    with progress_bar("Counting uses: word {done} of {total}", size) as progress:
        results.usage_of(chosen, corpus, progress)
    headline, chart = results.overview_of(chosen, corpus, view.listing)
    sentence.markdown(headline)
    return chart


def _controls(view: VocabularyView) -> None:
    def bound(name: str, key: str) -> dict[str, Any]:
        def change(value: object) -> None:
            vars(view).update({name: value}, page=0, token=None)

        return bind_widget(key, getattr(view, name), change)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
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
