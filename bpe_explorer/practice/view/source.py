"""What a drill works on: the visitor's corpus, a generated exercise, or one from a worksheet."""

import secrets
from dataclasses import dataclass

import streamlit as st

from bpe_explorer.corpus.page_views import PracticeView
from bpe_explorer.corpus.training import train
from bpe_explorer.corpus.view.settings import start_summary, summary
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.practice.exercises import SHEET_PARTS, OnSheet, Task, exercise
from bpe_explorer.recording.run import ALGORITHM_NAMES
from bpe_explorer.server.messages import notice
from bpe_explorer.server.session import browser_stored
from bpe_explorer.server.widgets import bind_number, bind_widget, choose_one, row

SOURCES = {"corpus": "The corpus", "exercise": "An exercise", "sheet": "A worksheet"}


@dataclass
class LastExercise:
    """The generated exercise that waits while the visitor looks at something else."""

    name: str = ""


def choose_task(space: Workspace) -> Task:
    """Draw the choice of what to work on, and return that."""
    view = space.view(PracticeView)
    with row():
        _choose_source(view)
    if view.exercise:
        return exercise(view.exercise)
    _say_it_is_bpe(space)
    corpus = space.scene.corpus
    return Task(train(corpus, space.scene.bpe_settings), corpus)


def _open_exercise(view: PracticeView, name: str) -> None:
    """Open an exercise, or with no name the corpus."""
    if _source_of(view) == "exercise":
        browser_stored(LastExercise).name = view.exercise
    if place := OnSheet.named(name):
        view.seed = place.sheet
    view.exercise, view.word, view.question = name, "", 0


def _source_of(view: PracticeView) -> str:
    return "sheet" if OnSheet.named(view.exercise) else "exercise" if view.exercise else "corpus"


def _choose_source(view: PracticeView) -> None:
    def use(source: str) -> None:
        names = {
            "corpus": "",
            "exercise": browser_stored(LastExercise).name or secrets.token_hex(4),
            "sheet": OnSheet(view.seed, 1).name,
        }
        _open_exercise(view, names[source])

    source = bind_widget(f"source_{view.drill}", _source_of(view), use)
    choose_one("Practise on", SOURCES, **source)
    if place := OnSheet.named(view.exercise):
        _choose_on_sheet(view, place)
    elif view.exercise:
        st.button("Another", on_click=lambda: _open_exercise(view, secrets.token_hex(4)))


def _choose_on_sheet(view: PracticeView, place: OnSheet) -> None:
    def go_to(**change: int) -> None:
        now = OnSheet.named(view.exercise) or place  # both controls may change in one rerun
        _open_exercise(view, now._replace(**change).name)

    sheet = bind_number(f"sheet_{view.drill}", place.sheet, lambda sheet: go_to(sheet=sheet))
    part = bind_widget(f"part_{view.drill}", place.part, lambda part: go_to(part=part))
    with row(width="content"):
        st.markdown("Sheet", width="content")
        st.number_input("Sheet number", label_visibility="collapsed", width=90, **sheet)
        choose_one("Exercise", {each: f"Exercise {each}" for each in SHEET_PARTS}, **part)


def _say_it_is_bpe(space: Workspace) -> None:
    """Point out that Practice checks BPE from scratch, while another way to train is chosen."""
    method = space.scene.method.in_effect()
    if method.start:
        checked = f"BPE from scratch, and not training that {start_summary(method.start)}"
    elif method.algorithm != "bpe":
        checked = f"BPE, and not {ALGORITHM_NAMES[method.algorithm]}"
    else:
        return
    settings = summary(space.scene.bpe_settings, "bpe")
    notice(
        f"Practice checks {checked}, which is chosen on the Merges page. "
        f"It uses {f'these settings: {settings}' if settings else 'the defaults'}."
    )
