"""The form that makes a corpus from a table of word counts."""

from dataclasses import dataclass

import streamlit as st

from bpe.app.answers.reading import Answer
from bpe.app.answers.view import read_shared, show_reading, showing_text
from bpe.app.answers.word_counts import read_word_counts
from bpe.app.corpus.word_counts import word_table
from bpe.app.corpus.workspace import Workspace
from bpe.app.server.messages import notice, quiet
from bpe.app.server.session import guarded, kept, session
from bpe.errors import InputError


@dataclass
class TypedWordCounts(Answer):
    text: str = "low 5\nlower 2\nnewest 6\nwidest 3"


def word_counts_form(space: Workspace) -> None:
    typed = kept(TypedWordCounts)

    def use_table() -> None:
        table = word_table(typed.rows(read_shared(read_word_counts, typed.text)))
        space.use_table(table.corpus(), table.marker, table.split)

    st.text_area(
        "A word and its count on each line", height=122, **showing_text(typed, "word_counts")
    )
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
