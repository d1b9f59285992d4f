"""The box that checks a student's merge list."""

from html import escape

import streamlit as st

from bpe.errors import InputError
from bpe.settings import Settings
from bpe_explorer.answers.merge_list import read_merge_list
from bpe_explorer.answers.reading import Answer, Entry
from bpe_explorer.answers.view import bind_text, read_shared, show_reading
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.page_views import PracticeView
from bpe_explorer.corpus.view.settings import preset_menu
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.practice.exercises import Task
from bpe_explorer.practice.homework import check_homework
from bpe_explorer.practice.rules import corpus_in_brief, follows_a_course, rules_in_words
from bpe_explorer.practice.verdicts import VerdictFigure, verdict_figure
from bpe_explorer.practice.view.board import show_practice_figures
from bpe_explorer.practice.view.source import choose_task
from bpe_explorer.server.cache import remember
from bpe_explorer.server.messages import notice
from bpe_explorer.server.scheduling import turn_for
from bpe_explorer.server.session import browser_stored, guarded


def homework(space: Workspace) -> None:
    answer, task = browser_stored(Answer, "Homework"), choose_task(space)
    box, result = st.columns([2, 3], gap="medium")
    with box.container(key="projected_homework", gap="xsmall"):
        _show_rules(task)
        st.text_area(
            "Your merges, in order",
            height=170,
            placeholder="l o\nlo + w → low (4)\n('low', 'e')\n\n"
            "or paste a table, a Python list or merges.txt",
            **bind_text(answer, "homework_list"),
        )
        with st.container(horizontal=True, gap="xsmall"):
            st.button("Check", type="primary")  # leaving the box commits its text
            if not space.view(PracticeView).exercise:
                preset_menu(space, "course")
    with result:
        try:
            if not task.run.steps[0].tokens:
                notice("There is no corpus to check against. Paste one under Corpus, above.")
            elif answer.text.strip():
                _show_result(answer, task, space)
        except InputError as error:
            notice(str(error))


def _show_rules(task: Task) -> None:
    corpus = escape(corpus_in_brief(task.corpus, task.run.settings))
    rules = escape(rules_in_words(task.run.settings))
    st.html(
        f'<div data-rules style="overflow-wrap: anywhere"><b>Corpus:</b> <bdi>{corpus}</bdi>'
        f"<br><b>Rules:</b> {rules}</div>"
    )


def _show_result(answer: Answer, task: Task, space: Workspace) -> None:
    reading = read_shared(read_merge_list, answer.text)
    figure, theirs, step = _check(answer.rows(reading), task.corpus, task.run.settings)
    # An exercise or a course sets the rules, and a student has to keep to them.
    is_exercise = space.view(PracticeView).exercise
    with st.container(gap="xsmall"):
        show_practice_figures(figure, key="checked")
        if theirs and not (is_exercise or follows_a_course(task.corpus, task.run.settings)):
            adopt = guarded(lambda: space.use_conventions(theirs))
            st.button("Use those settings", on_click=adopt)
    st.caption("The verdict is about the table below. You can correct it.")
    show_reading(answer, reading, "homework", step)


@remember
def _check(
    entries: list[Entry], corpus: Corpus, settings: Settings
) -> tuple[VerdictFigure, Settings | None, int]:
    """Return the verdict, the settings to offer, and the row to scroll to."""
    with turn_for(corpus.size):
        verdict, notation, right_steps, theirs = check_homework(entries, corpus.text, settings)
        figure = verdict_figure(verdict, notation, corpus.text)
    return figure, theirs, right_steps * (verdict.outcome != "right")
