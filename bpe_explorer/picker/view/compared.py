"""Choosing which tokenizers stand beside the usual ones."""

from functools import partial

import streamlit as st

from bpe.settings import Settings
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.method import MODELS, Method
from bpe_explorer.corpus.scene import MINE, Scene, as_listed, names_in
from bpe_explorer.corpus.training import GREEDY, train
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.names import usual_name
from bpe_explorer.picker.view.models import bind_names, offered_names, open_all, option_titles
from bpe_explorer.recording.run import ALGORITHM_NAMES, Algorithm
from bpe_explorer.server.widgets import row

MOST_COMPARED = 8
# A current model, and an older one of each algorithm.
REAL_MODELS = ("o200k_base", "gpt2", "bert-base-multilingual-cased", "t5-small")
# A hub name has no colon.
TRAINED: dict[str, Algorithm] = {"trained:wordpiece": "wordpiece", "trained:unigram": "unigram"}


def compared_names(scene: Scene) -> list[str]:
    """Name the further tokenizers. Until the visitor chooses, that is the one on Encode."""
    names = map(usual_name, names_in(scene.compared or scene.tokenizer))
    return [name for name in dict.fromkeys(names) if name != MINE][:MOST_COMPARED]


def choose_compared(space: Workspace) -> None:
    """Draw the list of further tokenizers."""
    names, title_of = compared_names(space.scene), option_titles(with_source=False)
    trained = {name: f"{ALGORITHM_NAMES[each]} on the corpus" for name, each in TRAINED.items()}
    options = list(dict.fromkeys([*TRAINED, *offered_names(*names)]))
    # With a width of its own, it takes a line of its own on a phone.
    with row(width=720):
        st.multiselect(
            "More tokenizers",
            options,
            format_func=lambda name: trained.get(name) or title_of(name),
            placeholder="Add WordPiece, GPT-4o, BERT…",
            label_visibility="collapsed",
            wrap=True,
            max_selections=MOST_COMPARED,
            **bind_names("compared", names, partial(_compare, space)),
        )
        if TRAINED.keys() >= set(names):
            st.button("Add real models", on_click=_compare, args=(space, [*names, *REAL_MODELS]))


def _compare(space: Workspace, names: list[str]) -> None:
    space.choose(compared=as_listed(names))


def trained_handles(space: Workspace, corpus: Corpus, *, with_bpe: bool = True) -> list[Handle]:
    """Train BPE, what the Merges page shows, and the compared algorithms under BPE's settings."""
    scene, chosen = space.scene, space.scene.method.in_effect()
    if corpus.key != scene.corpus.key:
        chosen = chosen._replace(own_merges=())
    named = (TRAINED[name] for name in compared_names(scene) if name in TRAINED)
    methods = [GREEDY, chosen, *(Method(each) for each in named if each != chosen.algorithm)]
    of_bpe = space.scene.bpe_settings
    return [
        trained_handle(space, corpus, scene.settings if method == chosen else of_bpe, method)
        for method in dict.fromkeys(methods)
        if with_bpe or method != GREEDY
    ]


def trained_handle(space: Workspace, corpus: Corpus, settings: Settings, method: Method) -> Handle:
    if corpus.key != space.scene.corpus.key:  # own merges name ids, which only their corpus has
        method = method._replace(own_merges=())
    return Handle.from_run(train(corpus, settings, method))


def published_handles(scene: Scene) -> list[Handle]:
    """Open the compared models, after any that training starts from, to stand by its extension."""
    start = scene.method.in_effect().start
    names = [start] * (start in MODELS) + [n for n in compared_names(scene) if n not in TRAINED]
    return open_all(names) if names else []  # its spinner would start a thread
