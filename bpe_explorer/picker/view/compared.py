"""Choosing which tokenizers stand beside the usual ones."""

from dataclasses import dataclass, field

import streamlit as st

from bpe.settings import Settings
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.method import Method
from bpe_explorer.corpus.training import GREEDY, train_by
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.names import MINE, usual_name
from bpe_explorer.picker.view.models import (
    offered_names,
    open_all,
    opened_names,
    option_titles,
    showing_names,
)
from bpe_explorer.recording.run import ALGORITHM_NAMES, Algorithm
from bpe_explorer.server.session import kept

REAL_MODELS = ("gpt2", "bert-base-multilingual-cased", "t5-small")
# A hub name has no colon.
TRAINED: dict[str, Algorithm] = {"trained:wordpiece": "wordpiece", "trained:unigram": "unigram"}


@dataclass
class Compared:
    """What a visitor changed. Whatever they open elsewhere joins by itself."""

    added: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)

    def names(self, opened: list[str]) -> list[str]:
        return list(dict.fromkeys(self.added + [n for n in opened if n not in self.dropped]))

    def choose(self, names: list[str], opened: list[str]) -> None:
        self.added, self.dropped = names, [name for name in opened if name not in names]


def choose_compared(space: Workspace) -> list[str]:
    """The names of the tokenizers that the visitor added or opened."""
    compared, opened, title_of = kept(Compared), _opened(space), option_titles()
    options = [*TRAINED, *offered_names(*opened)]
    names = [name for name in compared.names(opened) if name in options]
    st.multiselect(
        "More tokenizers",
        options,
        format_func=lambda name: (
            f"{ALGORITHM_NAMES[TRAINED[name]]} on the corpus" if name in TRAINED else title_of(name)
        ),
        placeholder="Add WordPiece, Unigram, GPT-2, BERT…",
        label_visibility="collapsed",
        width=540,
        **showing_names("compared", names, lambda names: compared.choose(names, opened)),
    )
    return names


def offer_real_models(space: Workspace, names: list[str]) -> None:
    """One of each algorithm, in one click."""
    if TRAINED.keys() >= set(names):
        chosen = [*names, *REAL_MODELS], _opened(space)
        st.button("Add real models", on_click=kept(Compared).choose, args=chosen)


def _opened(space: Workspace) -> list[str]:
    """A link's `tokenizer` counts too."""
    linked = usual_name(space.scene.tokenizer)
    return opened_names() + ([] if linked == MINE else [linked])


def trained_handles(
    space: Workspace, corpus: Corpus, names: list[str], *, with_bpe: bool = True
) -> list[Handle]:
    """BPE, what the Merges page shows, and the named algorithms under BPE's settings."""
    scene, chosen = space.scene, space.scene.method.in_effect()
    if corpus.key != scene.corpus.key:
        chosen = chosen._replace(own_merges=())
    named = (TRAINED[name] for name in names if name in TRAINED)
    methods = [GREEDY, chosen, *(Method(each) for each in named if each != chosen.algorithm)]
    of_bpe = space.settings_under("bpe")
    return [
        trained_handle(space, corpus, scene.settings if method == chosen else of_bpe, method)
        for method in dict.fromkeys(methods)
        if with_bpe or method != GREEDY
    ]


def trained_handle(space: Workspace, corpus: Corpus, settings: Settings, method: Method) -> Handle:
    scene = space.scene
    wanted = corpus.key, settings, method
    is_at_hand = wanted == (scene.corpus.key, scene.settings, scene.method.in_effect())
    run = space.run() if is_at_hand else train_by(method, corpus, settings)
    return Handle.from_run(run, corpus)


def published_handles(names: list[str]) -> list[Handle]:
    return open_all(name for name in names if name not in TRAINED)
