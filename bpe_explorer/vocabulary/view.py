"""The parts of the Vocabulary page."""

from dataclasses import dataclass
from functools import partial

import streamlit as st
from msgspec import Struct

from bpe_explorer.charts.chart import Chart
from bpe_explorer.charts.view import show_chart
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.bundles import Bundle
from bpe_explorer.server.cache import digest
from bpe_explorer.server.components import hearing, mount
from bpe_explorer.server.messages import notice, progress_bar
from bpe_explorer.server.widgets import choose_one, showing
from bpe_explorer.tokens.bundles import BUTTON_FILES, CHIP_FILES, figure_bundle
from bpe_explorer.vocabulary import results
from bpe_explorer.vocabulary.catalogue import RARE
from bpe_explorer.vocabulary.portrait import portrait
from bpe_explorer.vocabulary.wall import View, wall_of

WALL = Bundle(
    "wall",
    (
        *CHIP_FILES,
        *BUTTON_FILES,
        *(f"vocabulary/web/wall.{kind}" for kind in ("html", "css", "js")),
    ),
)
PORTRAIT = figure_bundle(
    "portrait", *BUTTON_FILES, "vocabulary/web/portrait.css", "vocabulary/web/portrait.js"
)

LONGEST_QUERY = 200
VIEWS: dict[View, tuple[str, str]] = {
    "order": ("In order", "Learned tokens first, each over its id."),
    "common": ("Most used", "With their uses in the corpus."),
    "rare": (
        "Rarely used",
        f"Learned, and used fewer than {RARE} times in the corpus, the least used first.",
    ),
    "longest": ("Longest", "By the bytes of text that they stand for."),
}


@dataclass
class Browsing:
    view: View = "order"
    query: str = ""
    page: int = 0
    token: int | None = None
    subject: str = ""  # the tokenizer that the page and the token belong to

    def change(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self.page, self.token = 0, None


class _Choice(Struct):
    token: int | None = None
    page: int | None = None


def show_vocabulary(browsing: Browsing, chosen: Handle, corpus: Corpus | None) -> None:
    """Without a corpus, no uses are counted."""
    head = st.container()
    _controls(browsing)
    with head:
        chart = _headline(browsing, chosen, corpus)
    tokens = results.tokens_of(chosen, corpus, browsing.view, browsing.query[:LONGEST_QUERY])
    if not tokens:
        notice(_why_none(browsing))
        return
    usage, subject = results.usage_of(chosen, corpus), digest(chosen.key)
    place = browsing if browsing.subject == subject else Browsing()
    tokenizer, notation = chosen.tokenizer, chosen.notation
    wall = wall_of(tokens, place.page, browsing.view, results.catalogue_of(chosen), usage, notation)
    wall.caption += f" {VIEWS[browsing.view][1]}"
    if place.token is not None and 0 <= place.token < tokenizer.vocab_size:
        wall.chosen = place.token
    elif browsing.query:
        wall.chosen = wall.tokens[0][0]

    def choose(sent: _Choice) -> None:
        browsing.subject, browsing.token = subject, sent.token
        browsing.page = wall.page if sent.page is None else sent.page

    def show(bundle: Bundle, payload: object) -> None:
        mount(bundle, payload, bundle.name, **hearing(bundle.name, "choice", _Choice, choose))

    left, right = st.columns([3, 2], gap="medium")
    with left:
        show(WALL, wall)
    with right:
        show(PORTRAIT, [portrait(wall.chosen, tokenizer, notation, usage)])
        if chart:
            show_chart(chart)


def _headline(browsing: Browsing, chosen: Handle, corpus: Corpus | None) -> Chart | None:
    """Its first sentence stands while the uses are counted. Returns the view's chart."""
    sentence = st.markdown(results.overview_of(chosen, None, "order")[0])
    size = corpus.size if corpus else 0
    with progress_bar("Counting uses: word {done} of {total}", size) as progress:
        results.usage_of(chosen, corpus, progress)
    headline, chart = results.overview_of(chosen, corpus, browsing.view)
    sentence.markdown(headline)
    return chart


def _controls(browsing: Browsing) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        titles = {view: title for view, (title, _) in VIEWS.items()}
        choose_one(
            "View",
            titles,
            **showing("vocabulary_view", browsing.view, partial(browsing.change, "view")),
        )
        st.text_input(
            "Search",
            placeholder="Search text, id or bytes",
            live=True,
            label_visibility="collapsed",
            width=340,
            **showing("search", browsing.query, partial(browsing.change, "query")),
        )


def _why_none(browsing: Browsing) -> str:
    if browsing.query:
        where = "" if browsing.view == "order" else f" under {VIEWS[browsing.view][0]}"
        return f"No token{where} matches “{browsing.query[:LONGEST_QUERY]}”."
    if browsing.view == "rare":
        return f"No learned token is used fewer than {RARE} times."
    return "There are no tokens to show. Paste some text as the corpus, or pick an example."
