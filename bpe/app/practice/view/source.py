"""What a drill works on: the visitor's corpus, or a generated exercise."""

import secrets
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import streamlit as st

from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.view.settings import summary
from bpe.app.corpus.workspace import Workspace
from bpe.app.practice.exercises import exercise
from bpe.app.server.messages import quiet
from bpe.app.server.session import kept
from bpe.app.server.widgets import choose_one, showing_field
from bpe.app.stepper.run import Run

SOURCES = {"corpus": "The corpus", "exercise": "An exercise"}


def _new_seed() -> str:
    return secrets.token_hex(4)


@dataclass
class PracticeSource:
    name: Literal["corpus", "exercise"] = "corpus"
    seed: str = field(default_factory=_new_seed)


class Task(NamedTuple):
    run: Run
    corpus: Corpus
    new_word: str | None = None  # an exercise has one


def works_on_the_corpus() -> bool:
    return kept(PracticeSource).name == "corpus"


def say_it_is_bpe(space: Workspace) -> None:
    """The line above the page describes the chosen algorithm, and its settings."""
    if space.scene.method.algorithm != "bpe":
        settings = summary(space.settings_under("bpe"), "bpe")
        quiet(" · ".join(filter(None, ["Practice is on BPE", settings])))


def choose_task(space: Workspace, key: str) -> Task:
    source = kept(PracticeSource)
    with st.container(horizontal=True, gap="xsmall"):
        choose_one("Practise on", SOURCES, **showing_field(source, "name", key))
        if source.name == "exercise":
            st.button("Another", on_click=lambda: setattr(source, "seed", _new_seed()))
    if source.name == "corpus":
        say_it_is_bpe(space)
        return Task(space.greedy_run(), space.scene.corpus)
    generated = exercise(source.seed)
    return Task(generated.run, generated.corpus, generated.new_word)
