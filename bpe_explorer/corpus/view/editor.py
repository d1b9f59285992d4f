"""The ways to change the corpus: the box, the examples, a file and a table."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from bpe.errors import InputError
from bpe_explorer.answers.reading import Answer
from bpe_explorer.answers.view import bind_text, read_shared, show_reading
from bpe_explorer.answers.word_counts import read_word_counts
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import EXAMPLES, GROUPS
from bpe_explorer.corpus.view.state import fits_the_box
from bpe_explorer.corpus.word_counts import word_table
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.server.messages import notice, quiet
from bpe_explorer.server.session import NOTHING_CHANGED, browser_stored, guarded, session
from bpe_explorer.server.widgets import bind_widget, draft_of

# A browser takes many seconds to lay out more.
LONGEST_TO_EDIT = 1_200_000


def corpus_box(space: Workspace, **options: Any) -> None:
    corpus = space.scene.corpus
    if fits_the_box(corpus):
        placeholder = "Paste or type a corpus here, then press Train."
        state = bind_widget(
            "corpus", corpus.text, lambda text: space.use_corpus(Corpus(text)), keeps_refused=True
        )
    else:
        # Only a paste or Train replaces a long corpus: a stray letter must not.
        opening = " ".join(corpus.opening.split())[:70]
        placeholder = f"{opening}…\nPaste to replace this text."
        state = {"key": draft_of("corpus", corpus.key)}
    st.text_area("Corpus", placeholder=placeholder, **state, **options)


def train_button(space: Workspace) -> None:
    """Draw Train. Leaving the box commits its text, so mostly this is just somewhere to click."""

    def use_draft() -> object:
        draft = st.session_state.get(draft_of("corpus", space.scene.corpus.key), "")
        if not draft.strip():
            return NOTHING_CHANGED
        space.use_corpus(Corpus(draft))
        return None

    st.button("Train", key="train", on_click=guarded(use_draft), size="small")


def examples_menu(space: Workspace) -> None:
    def titled(name: str) -> str:
        """Streamlit's menu has no groups, so app.css sets the bold text over its item."""
        return (f"**{GROUPS[name]}** " if name in GROUPS else "") + EXAMPLES[name].title

    st.menu_button(
        "Examples",
        list(EXAMPLES),
        format_func=titled,
        key="example",
        on_click=guarded(lambda: space.use_example(st.session_state["example"])),
        size="small",
    )


def edit_button(space: Workspace) -> None:
    """Offer to edit a corpus that is too long for the box."""
    corpus = space.scene.corpus
    is_editable = not fits_the_box(corpus) and corpus.characters <= LONGEST_TO_EDIT
    if is_editable and st.button("Edit", type="tertiary", size="small"):
        st.dialog("Edit the corpus", width="large")(_long_text_form)(space)


def _long_text_form(space: Workspace) -> None:
    corpus = space.scene.corpus
    with st.form("long_text", border=False):
        text = st.text_area("The whole text", corpus.text, height=420, label_visibility="collapsed")
        if st.form_submit_button("Train on this", type="primary"):
            origin = "Your text" if corpus.example else corpus.origin
            guarded(lambda: space.use_corpus(Corpus(text, origin)))()
            st.rerun()


@dataclass
class TypedWordCounts(Answer):
    text: str = "low 5\nlower 2\nnewest 6\nwidest 3"


def word_counts_form(space: Workspace) -> None:
    typed = browser_stored(TypedWordCounts)

    def use_table() -> None:
        table = word_table(typed.rows(read_shared(read_word_counts, typed.text)))
        space.use_table(table.corpus(), table.marker, table.split)

    st.text_area("A word and its count on each line", height=122, **bind_text(typed, "word_counts"))
    st.button("Use these words", type="primary", on_click=guarded(use_table))
    reading = None
    with st.container():
        try:
            reading = read_shared(read_word_counts, typed.text)
            table = word_table(typed.rows(reading))
        except InputError as error:
            if str(error) != session().message:  # the button's refusal is on screen already
                notice(str(error))
        else:
            split = "keep the space before them" if table.split == "space" else "stand alone"
            marker = f", and end in the marker {table.marker}" if table.marker else ""
            quiet(f"Read as below. The words {split}{marker}. {table.note}")
    if reading:
        show_reading(typed, reading, "word_counts")
