"""What a drill works on: the visitor's corpus, or a generated exercise."""

import secrets
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import streamlit as st

from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.view.settings import summary
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.practice.exercises import exercise
from bpe_explorer.recording.run import Run
from bpe_explorer.server.messages import quiet
from bpe_explorer.server.session import kept
from bpe_explorer.server.widgets import choose_one, showing_field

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
