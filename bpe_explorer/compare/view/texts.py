"""Choosing the text to measure on."""

from dataclasses import dataclass

import streamlit as st

from bpe_explorer.compare.texts import Texts, held_out_texts, new_text
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import LARGE
from bpe_explorer.corpus.method import MODELS
from bpe_explorer.corpus.page_views import CompareView
from bpe_explorer.corpus.training import check_published_text
from bpe_explorer.corpus.view.text_file import text_upload
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.server import limits
from bpe_explorer.server.messages import quiet
from bpe_explorer.server.session import browser_stored, guarded
from bpe_explorer.server.widgets import bind_field, bind_widget, choose_one, popover

MEASURES = {"training": "Training text", "held-out": "Held-out text", "new": "New text"}
LONG_FILE = "compare_long_file"  # too long for the box, so it lasts only as long as the session


@dataclass
class MeasuredFile:
    """The name of the file that filled the box, which holds until its text is changed."""

    name: str = ""
    text_key: str = ""


def choose_measure(space: Workspace) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
        st.markdown("on", width="content")
        choose_one("Measure on", MEASURES, **bind_field(space.view(CompareView), "measure"))


def chosen_texts(space: Workspace) -> Texts:
    corpus = space.scene.corpus
    if space.view(CompareView).measure == "new":
        new = _edit_new_text(space)
        if space.scene.method.in_effect().start in MODELS:
            check_published_text(new)
        return Texts(corpus, new, new.name)
    if space.view(CompareView).measure == "held-out":
        return held_out_texts(corpus)
    beside = Corpus(new_text(space.scene))
    return Texts(corpus, corpus, f"{corpus.name}, training text", beside if beside.size else None)


def offer_large_corpus(space: Workspace) -> None:
    if space.scene.corpus.size < Corpus.from_example(LARGE).size:
        st.button("Try a large corpus", on_click=guarded(lambda: space.use_example(LARGE)))


def _edit_new_text(space: Workspace) -> Corpus:
    scene, state, measured = space.scene, st.session_state, browser_stored(MeasuredFile)

    def use_text(text: str) -> None:
        space.choose(text=text)
        state.pop(LONG_FILE, None)

    def use_file(file: Corpus) -> None:
        limits.check_size(file.size)
        if file.size > limits.TRIAL_TEXT_BYTES:
            state[LONG_FILE] = file
        else:
            use_text(file.text)
            measured.name, measured.text_key = file.name, file.key

    long_file: Corpus | None = state.get(LONG_FILE)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        with st.container():
            if long_file:
                quiet(f"Measuring on {long_file.origin}, which is too long to outlast a reload.")
            else:
                st.text_area(
                    "Text to measure on",
                    height=68,
                    label_visibility="collapsed",
                    placeholder="Text to measure on",
                    **bind_widget("compare_text", new_text(scene), use_text, keeps_refused=True),
                )
        # Leaving the box commits its text.
        label = "Type a text instead" if long_file else "Measure"
        st.button(label, on_click=state.pop, args=(LONG_FILE, None))
        popover("Upload", "compare_file", lambda: text_upload("compare_file", use_file))
    typed = Corpus(new_text(scene), "New text")
    if typed.key == measured.text_key:
        return long_file or Corpus(typed.text, measured.name)
    return long_file or typed


def left_out_of_links(space: Workspace) -> str:
    is_used = space.view(CompareView).measure == "new" and LONG_FILE in st.session_state
    return "the file to measure on" if is_used else ""
