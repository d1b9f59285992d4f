"""Choosing the text to measure on, measuring, and showing the figures."""

import streamlit as st

from bpe_explorer.charts.view import download_table, show_chart_row, show_table
from bpe_explorer.compare.charts import score_charts
from bpe_explorer.compare.scores import Score, quoted, score, score_table
from bpe_explorer.compare.texts import Texts, held_out_texts, new_text
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.view.text_file import text_upload
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server import limits
from bpe_explorer.server.messages import progress_bar, quiet
from bpe_explorer.server.widgets import bind_field, bind_widget, choose_one, popover

MEASURES = {"training": "Training text", "held-out": "Held-out text", "new": "New text"}
LONG_FILE = "compare_long_file"  # too long for the box, so it lasts only as long as the session


def choose_measure(space: Workspace) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
        st.markdown("on", width="content")
        choose_one("Measure on", MEASURES, **bind_field(space.scene, "measure"))


def chosen_texts(space: Workspace) -> Texts:
    corpus = space.scene.corpus
    if space.scene.measure == "new":
        new = _edit_new_text(space)
        return Texts(corpus, new, f"{new.name}, after training on {corpus.name}")
    if space.scene.measure == "held-out":
        return held_out_texts(corpus)
    beside = Corpus(new_text(space.scene))
    return Texts(corpus, corpus, f"{corpus.name}, training text", beside if beside.size else None)


def score_all(handles: list[Handle], texts: Texts) -> list[Score]:
    scores = []
    with progress_bar("Measured {done} of {total} tokenizers", texts.measured.size) as progress:
        for done, handle in enumerate(handles):
            progress(done, len(handles))
            scores.append(score(handle, texts.measured, texts.beside))
    return scores


def show_scores(scores: list[Score], texts: Texts, remark: str = "") -> None:
    """Draw the three bar charts, and say why any bars are hollow."""
    show_chart_row(*score_charts(scores, texts, remark))
    if losses := [f"{each.name}: {each.loss_text}" for each in scores if each.is_lossy]:
        note = f"Hollow bars mark a tokenizer that loses text ({'; '.join(losses)})."
        if "unknown" in note:
            note += " An unknown token stands for something that the vocabulary lacks."
        if texts.beside and "new text" in note:
            note += f" The new text is: {quoted(texts.beside)}"
        quiet(note)


def show_score_table(scores: list[Score], texts: Texts, d_model: int, filename: str) -> None:
    """Draw a table of all the figures, and offer it as a file."""
    table = score_table(scores, texts, d_model)
    show_table(table, "Text", "New text", "d_model")
    download_table(filename, table)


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
                    **bind_widget("compare_text", new_text(scene), use_text, keeps_refused=True),
                )
        # Leaving the box commits its text.
        label = "Type a text instead" if long_file else "Measure"
        st.button(label, on_click=state.pop, args=(LONG_FILE, None))
        popover("Upload", "compare_file", lambda: text_upload("compare_file", use_file))
    return long_file or Corpus(new_text(scene), "New text")


def left_out_of_links(space: Workspace) -> str:
    is_used = space.scene.measure == "new" and LONG_FILE in st.session_state
    return "the file to measure on" if is_used else ""
