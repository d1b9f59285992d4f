"""Choosing the text to measure on."""

from dataclasses import dataclass

import streamlit as st

from bpe.errors import InputError
from bpe_explorer.compare.texts import Texts, held_out_texts, new_text, new_texts, training_texts
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.method import MODELS
from bpe_explorer.corpus.page_views import CompareView
from bpe_explorer.corpus.view.text_file import text_upload
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.server import limits
from bpe_explorer.server.messages import quiet
from bpe_explorer.server.session import browser_stored
from bpe_explorer.server.widgets import bind_field, bind_widget, choose_one

MEASURES = {"training": "Training text", "held-out": "Held-out text", "new": "New text"}
LONG_FILE = "compare_long_file"  # too long for the box, so it lasts only as long as the session


@dataclass
class MeasuredFile:
    """The name of the file that filled the box, which holds until its text is changed."""

    name: str = ""
    text_key: str = ""


def choose_measure(space: Workspace) -> None:
    view = space.view(CompareView)
    choose_one("Measure on", MEASURES, label_visibility="visible", **bind_field(view, "measure"))
    if view.measure == "new":
        _edit_new_text(space)


def chosen_texts(space: Workspace) -> Texts:
    scene, measure = space.scene, space.view(CompareView).measure
    if measure == "held-out":
        return held_out_texts(scene.corpus)
    if measure == "training":
        return training_texts(scene.corpus)
    new, file = new_text(scene), browser_stored(MeasuredFile)
    named = Corpus(new.text, file.name) if new.key == file.text_key else new
    texts = new_texts(scene.corpus, st.session_state.get(LONG_FILE, named))
    if scene.method.in_effect().start in MODELS and (advice := too_long_for_published(texts)):
        raise InputError(advice)
    return texts


def too_long_for_published(texts: Texts) -> str:
    """Say what would help, if the text is too long for a published tokenizer."""
    text, most = texts.measured, limits.PUBLISHED_TEXT_BYTES
    if text.size <= most:
        return ""
    remedy = "upload a shorter part of the file"
    if text is texts.training:
        remedy = "measure on the held-out text, which is the last fifth of the corpus"
    return (
        f"This text is {text.size:,} bytes, and published tokenizers take up to "
        f"{most // limits.MB} MB here. To see them, open Change the comparison and {remedy}."
    )


def _edit_new_text(space: Workspace) -> None:
    state, measured = st.session_state, browser_stored(MeasuredFile)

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

    if long_file := state.get(LONG_FILE):
        quiet(f"{long_file.origin} is measured. It is too long to outlast a reload.")
    else:
        text = new_text(space.scene).text
        st.text_area(
            "Text to measure on. Encode has the same text.",
            height=68,
            **bind_widget("compare_text", text, use_text, keeps_refused=True),
        )
    # Leaving the box commits its text.
    label = "Type a text instead" if long_file else "Measure"
    st.button(label, on_click=state.pop, args=(LONG_FILE, None), size="small")
    text_upload("compare_file", use_file)


def left_out_of_links(space: Workspace) -> str:
    is_used = space.view(CompareView).measure == "new" and LONG_FILE in st.session_state
    return "the file to measure on" if is_used else ""
