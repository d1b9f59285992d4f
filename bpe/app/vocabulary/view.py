"""The parts of the Vocabulary page."""

from dataclasses import dataclass
from functools import partial

import streamlit as st
from msgspec import Struct

from bpe.app.charts.view import show_charts
from bpe.app.corpus.corpus import Corpus
from bpe.app.picker.chosen import Chosen
from bpe.app.picker.view.listening import BUTTON_FILES, listener
from bpe.app.server.bundles import Bundle
from bpe.app.server.cache import digest
from bpe.app.server.components import mount
from bpe.app.server.messages import notice, quiet
from bpe.app.server.progress import progress_bar
from bpe.app.server.widgets import showing
from bpe.app.stepper.bundles import CHIP_FILES, figure_bundle
from bpe.app.stepper.wording import counted
from bpe.app.vocabulary import results
from bpe.app.vocabulary.catalogue import Catalogue
from bpe.app.vocabulary.portrait import portrait
from bpe.app.vocabulary.usage import RARE
from bpe.app.vocabulary.wall import PAGE, View, Wall, figure_under, whole_cards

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


def show_vocabulary(browsing: Browsing, chosen: Chosen, corpus: Corpus | None) -> None:
    """Without a corpus, no uses are counted."""
    head = st.container(key="headline")
    _controls(browsing)
    with head:
        sentence = st.empty()
        with sentence:
            quiet(results.overview_of(chosen, None, "order")[0])  # something to read meanwhile
        with progress_bar(
            "Counting uses: word {done} of {total}", corpus.size if corpus else 0
        ) as progress:
            counts = results.usage_of(chosen, corpus, progress)
    headline, chart = results.overview_of(chosen, corpus, browsing.view)
    sentence.markdown(headline)
    tokens = results.tokens_of(chosen, corpus, browsing.view, browsing.query[:LONGEST_QUERY])
    if not tokens:
        notice(_why_none(browsing))
        return
    tokenizer, lexicon = chosen.load()
    is_current = browsing.subject == digest(chosen.key)
    page = max(0, min(browsing.page, (len(tokens) - 1) // PAGE)) if is_current else 0
    shown = tokens[page * PAGE : (page + 1) * PAGE].tolist()
    kinds = results.catalogue_of(chosen)
    token = browsing.token if is_current else None
    if token is None or token not in range(tokenizer.vocab_size):
        is_list = browsing.view == "order" and not browsing.query
        token = _telling(shown, kinds) if is_list else shown[0]

    def choose(sent: _Choice, subject: str = digest(chosen.key)) -> None:
        browsing.subject, browsing.token = subject, sent.token
        browsing.page = page if sent.page is None else sent.page

    part = f"{page * PAGE + 1:,} to {page * PAGE + len(shown):,} of " * (len(shown) < len(tokens))
    wall = Wall(
        [(each, figure_under(each, browsing.view, kinds, counts)) for each in shown],
        whole_cards(shown, lexicon),
        token,
        page,
        has_later=(page + 1) * PAGE < len(tokens),
        caption=f"{part}{counted(len(tokens), 'token')}. {VIEWS[browsing.view][1]}",
    )
    left, right = st.columns([3, 2], gap="medium")
    with left:
        mount(WALL, wall, "wall", on_choice_change=listener("wall", "choice", _Choice, choose))
    with right:
        changed = listener("portrait", "choice", _Choice, choose)
        mount(
            PORTRAIT,
            [portrait(token, tokenizer, lexicon, counts)],
            "portrait",
            on_choice_change=changed,
        )
        if chart:
            show_charts(chart, key="vocabulary_chart")


def _controls(browsing: Browsing) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.segmented_control(
            "View",
            list(VIEWS),
            format_func=lambda view: VIEWS[view][0],
            required=True,
            label_visibility="collapsed",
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


def _telling(tokens: list[int], kinds: Catalogue) -> int:
    """The first whose tree is neither bare nor too wide."""
    return min(tokens, key=lambda token: abs(kinds.lengths[token] - 6))


def _why_none(browsing: Browsing) -> str:
    if browsing.query:
        where = "" if browsing.view == "order" else f" under {VIEWS[browsing.view][0]}"
        return f"No token{where} matches “{browsing.query[:LONGEST_QUERY]}”."
    if browsing.view == "rare":
        return f"No learned token is used fewer than {RARE} times."
    return "There are no tokens to show. Paste some text as the corpus, or pick an example."
