"""Choosing which tokenizers stand beside the usual ones."""

import streamlit as st

from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.method import Method
from bpe.app.corpus.runs import GREEDY, train_by
from bpe.app.corpus.workspace import Workspace
from bpe.app.picker.lineup import TRAINED, Entrant, Lineup
from bpe.app.picker.names import MINE, usual_name
from bpe.app.picker.view.models import (
    offered_names,
    open_all,
    opened_names,
    option_titles,
    showing_names,
)
from bpe.app.server.session import kept
from bpe.app.stepper.run import ALGORITHM_NAMES
from bpe.settings import Settings

REAL_MODELS = ("gpt2", "bert-base-multilingual-cased", "t5-small")


def choose_lineup(space: Workspace) -> list[str]:
    """The names of the tokenizers that the visitor added or opened."""
    lineup, opened, title_of = kept(Lineup), _opened(space), option_titles()
    options = [*TRAINED, *offered_names(*opened)]
    names = [name for name in lineup.names(opened) if name in options]
    st.multiselect(
        "More tokenizers",
        options,
        format_func=lambda name: (
            f"{ALGORITHM_NAMES[TRAINED[name]]} on the corpus" if name in TRAINED else title_of(name)
        ),
        placeholder="Add WordPiece, Unigram, GPT-2, BERT…",
        label_visibility="collapsed",
        width=540,
        **showing_names("lineup", names, lambda names: lineup.choose(names, opened)),
    )
    return names


def offer_real_models(space: Workspace, names: list[str]) -> None:
    """One of each algorithm, in one click."""
    if TRAINED.keys() >= set(names):
        chosen = [*names, *REAL_MODELS], _opened(space)
        st.button("Add real models", on_click=kept(Lineup).choose, args=chosen)


def _opened(space: Workspace) -> list[str]:
    """A link's `tokenizer` counts too."""
    linked = usual_name(space.scene.tokenizer)
    return opened_names() + ([] if linked == MINE else [linked])


def trained_entrants(
    space: Workspace, corpus: Corpus, names: list[str], *, with_bpe: bool = True
) -> list[Entrant]:
    """BPE, what the Merges page shows, and the named algorithms under BPE's settings."""
    scene, chosen = space.scene, space.scene.method.in_effect()
    if corpus.key != scene.corpus.key:
        chosen = chosen._replace(own_merges=())
    named = (TRAINED[name] for name in names if name in TRAINED)
    methods = [GREEDY, chosen, *(Method(each) for each in named if each != chosen.algorithm)]
    of_bpe = space.settings_under("bpe")
    return [
        trained_entrant(space, corpus, scene.settings if method == chosen else of_bpe, method)
        for method in dict.fromkeys(methods)
        if with_bpe or method != GREEDY
    ]


def trained_entrant(
    space: Workspace, corpus: Corpus, settings: Settings, method: Method
) -> Entrant:
    scene = space.scene
    wanted = corpus.key, settings, method
    is_at_hand = wanted == (scene.corpus.key, scene.settings, scene.method.in_effect())
    run = space.run() if is_at_hand else train_by(method, corpus, settings)
    return Entrant.from_run(run, corpus)


def published_entrants(names: list[str]) -> list[Entrant]:
    return [Entrant.from_chosen(each) for each in open_all(n for n in names if n not in TRAINED)]
