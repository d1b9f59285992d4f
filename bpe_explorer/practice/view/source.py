"""What a drill works on: the visitor's corpus, or a generated exercise."""

import secrets
from typing import NamedTuple

import streamlit as st

from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.view.settings import summary
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.practice.exercises import exercise
from bpe_explorer.recording.run import ALGORITHM_NAMES, Run
from bpe_explorer.server.messages import notice
from bpe_explorer.server.widgets import bind_widget, choose_one

SOURCES = {"corpus": "The corpus", "exercise": "An exercise"}


class Task(NamedTuple):
    run: Run
    corpus: Corpus
    new_word: str | None = None  # an exercise has one


def say_it_is_bpe(space: Workspace) -> None:
    """Point out that Practice checks BPE, while another algorithm is chosen."""
    if (algorithm := space.scene.method.algorithm) != "bpe":
        settings = summary(space.settings_under("bpe"), "bpe")
        notice(
            f"Practice checks BPE, and not {ALGORITHM_NAMES[algorithm]}, which is chosen on the "
            f"Merges page. It uses {f'these settings: {settings}' if settings else 'the defaults'}."
        )


def choose_task(space: Workspace) -> Task:
    scene = space.scene

    def use(source: str) -> None:
        scene.exercise = secrets.token_hex(4) if source == "exercise" else ""
        scene.word, scene.question = "", 0

    with st.container(horizontal=True, gap="xsmall"):
        source = "exercise" if scene.exercise else "corpus"
        choose_one("Practise on", SOURCES, **bind_widget(f"source_{scene.drill}", source, use))
        if scene.exercise:
            st.button("Another", on_click=use, args=[source])
    if not scene.exercise:
        say_it_is_bpe(space)
        return Task(space.greedy_run(), scene.corpus)
    generated = exercise(scene.exercise)
    return Task(generated.run, generated.corpus, generated.new_word)
