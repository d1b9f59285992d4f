"""The box that checks a student's merge list."""

from dataclasses import dataclass

import streamlit as st

from bpe.errors import InputError
from bpe.settings import Settings
from bpe_explorer.answers.merge_list import read_merge_list
from bpe_explorer.answers.reading import Answer, Row
from bpe_explorer.answers.view import bind_text, read_shared, show_reading
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.view.settings import preset_menu
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.practice.homework import check_homework
from bpe_explorer.practice.verdicts import VerdictFigure, verdict_figure
from bpe_explorer.practice.view.board import show_practice_figures
from bpe_explorer.practice.view.source import say_it_is_bpe
from bpe_explorer.server.cache import remember
from bpe_explorer.server.messages import notice
from bpe_explorer.server.session import browser_stored, guarded


@dataclass
class Homework(Answer):
    pass


def homework(space: Workspace) -> None:
    answer = browser_stored(Homework)
    say_it_is_bpe(space)
    box, result = st.columns([2, 3], gap="medium")
    with box:
        st.text_area(
            "Your merges for this corpus, in order",
            height=190,
            placeholder="l o\nlo + w → low (4)\n('low', 'e')\n\n"
            "or paste a table, a Python list or merges.txt",
            **bind_text(answer, "homework_list"),
        )
        with st.container(horizontal=True, gap="xsmall"):
            st.button("Check", type="primary")  # leaving the box commits its text
            preset_menu(space, "course")
    with result:
        try:
            if not space.greedy_run().steps[0].tokens:
                notice("There is no corpus to check against. Paste one under Corpus, above.")
            elif answer.text.strip():
                _show_result(answer, space)
        except InputError as error:
            notice(str(error))


def _show_result(answer: Homework, space: Workspace) -> None:
    reading, ours = read_shared(read_merge_list, answer.text), space.settings_under("bpe")
    figure, theirs, step = _check(answer.rows(reading), space.scene.corpus, ours)
    with st.container(gap="xsmall"):
        show_practice_figures(figure, key="checked")
        if theirs != ours:
            st.button(
                "Use those settings",
                on_click=guarded(lambda: space.use_conventions(theirs)),
            )
    st.caption("The verdict is about the table below. You can correct it.")
    show_reading(answer, reading, "homework", step)


@remember
def _check(
    rows: list[Row], corpus: Corpus, settings: Settings
) -> tuple[VerdictFigure, Settings, int]:
    verdict, notation, followed, step = check_homework(rows, corpus.text, settings)
    return verdict_figure(verdict, notation), followed, step
