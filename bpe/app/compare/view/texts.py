"""Choosing the text to measure on, and measuring."""

from typing import NamedTuple

import streamlit as st

from bpe.app.compare.scores import Score, score
from bpe.app.compare.texts import held_out_note, hold_out, new_text
from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.view.text_file import text_upload
from bpe.app.corpus.workspace import Workspace
from bpe.app.picker.lineup import Entrant
from bpe.app.server import limits
from bpe.app.server.messages import quiet
from bpe.app.server.progress import progress_bar
from bpe.app.server.widgets import choose_one, fold, showing, showing_field

MEASURES = {"training": "Training text", "held-out": "Held-out end", "new": "New text"}
LONG_FILE = "compare_long_file"  # too long for the box, so it lasts only as long as the session


class Texts(NamedTuple):
    training: Corpus
    measured: Corpus
    beside: Corpus | None = None  # new text, where the measured one was trained on
    note: str = ""


def choose_measure(space: Workspace) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
        st.markdown("on", width="content")
        choose_one("Measure on", MEASURES, **showing_field(space.scene, "measure"))


def chosen_texts(space: Workspace) -> Texts:
    corpus = space.scene.corpus
    if space.scene.measure == "new":
        return Texts(corpus, _edit_new_text(space))
    if space.scene.measure == "held-out":
        training, held_out = hold_out(corpus)
        return Texts(training, held_out, note=held_out_note(training, held_out))
    beside = Corpus(new_text(space.scene))
    return Texts(corpus, corpus, beside if beside.size else None)


def score_all(entrants: list[Entrant], texts: Texts) -> list[Score]:
    scores = []
    with progress_bar("Measured {done} of {total} tokenizers", texts.measured.size) as progress:
        for done, entrant in enumerate(entrants):
            progress(done, len(entrants))
            scores.append(score(entrant, texts.measured, texts.beside))
    return scores


def _edit_new_text(space: Workspace) -> Corpus:
    scene, state = space.scene, st.session_state

    def use_text(text: str) -> None:
        limits.check_trial_text(text)
        scene.text, scene.encoding_step = text, 0
        state.pop(LONG_FILE, None)

    def use_file(file: Corpus) -> None:
        limits.check_size(file.size)
        if file.size > limits.TRIAL_TEXT_BYTES:
            state[LONG_FILE] = file
        else:
            use_text(file.text)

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
                    **showing("compare_text", new_text(scene), use_text, keeps_refused=True),
                )
        # Leaving the box commits its text.
        label = "Type a text instead" if long_file else "Measure"
        st.button(label, on_click=state.pop, args=(LONG_FILE, None))
        fold("Upload", "compare_file", lambda: text_upload("compare_file", use_file))
    return long_file or Corpus(new_text(scene))
