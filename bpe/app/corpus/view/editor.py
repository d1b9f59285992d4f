"""The ways to change the corpus: the box, the examples, a file and a table."""

import streamlit as st

from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.examples import EXAMPLES
from bpe.app.corpus.view.state import fits_the_box
from bpe.app.corpus.view.text_file import text_upload
from bpe.app.corpus.workspace import Workspace
from bpe.app.server.session import guarded
from bpe.app.server.widgets import draft_of, showing

# A browser takes many seconds to lay out more.
LONGEST_TO_EDIT = 1_200_000


def corpus_box(space: Workspace, height: int) -> None:
    corpus = space.scene.corpus
    box = st.container(key="corpus_box")
    if fits_the_box(corpus):
        placeholder = "Paste or type a corpus here, then press Train."
        state = showing(
            "corpus", corpus.text, lambda text: space.use_corpus(Corpus(text)), keeps_refused=True
        )
    else:
        # Only a paste or Train replaces a long corpus: a stray letter must not.
        opening = " ".join(corpus.opening.split())[:70]
        placeholder = f"{opening}…\nPaste to replace this text."
        state = {"key": draft_of("corpus", corpus.key)}
    box.text_area(
        "Corpus", height=height, placeholder=placeholder, label_visibility="collapsed", **state
    )


def train_button(space: Workspace) -> None:
    """Leaving the box commits its text, so mostly this is just somewhere to click."""

    def use_draft() -> None:
        draft = st.session_state.get(draft_of("corpus", space.scene.corpus.key), "")
        if draft.strip():
            space.use_corpus(Corpus(draft))

    st.button("Train", key="train", on_click=guarded(use_draft), size="small")


def examples_menu(space: Workspace) -> None:
    st.menu_button(
        "Examples",
        list(EXAMPLES),
        format_func=lambda name: EXAMPLES[name].title,
        key="example",
        on_click=guarded(lambda: space.use_example(st.session_state["example"])),
        size="small",
    )


def file_form(space: Workspace) -> None:
    text_upload("corpus_file", space.use_corpus)


def edit_button(space: Workspace) -> None:
    """For a corpus that is too long for the box."""
    corpus = space.scene.corpus
    is_editable = not fits_the_box(corpus) and corpus.characters <= LONGEST_TO_EDIT
    if is_editable and st.button("Edit", type="tertiary", size="small"):
        st.dialog("Edit the corpus", width="large")(_long_text_form)(space)


def _long_text_form(space: Workspace) -> None:
    corpus = space.scene.corpus
    with st.form("long_text", border=False):
        text = st.text_area("The whole text", corpus.text, height=420, label_visibility="collapsed")
        if st.form_submit_button("Train on this", type="primary"):
            guarded(
                lambda: space.use_corpus(
                    Corpus(text, corpus.origin if not corpus.example else "Your text")
                )
            )()
            st.rerun()
