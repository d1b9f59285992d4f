"""Results that visitors share, in caches that are bounded by size."""

import pickle
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

import streamlit as st
from cachetools import LRUCache, cached

from bpe.settings import Settings
from bpe.teach.corpus import Corpus
from bpe.teach.limits import MB
from bpe.teach.walk import Walk
from bpe.teach.walks import training_walk
from bpe.trainer import Progress
from bpe.ui.turns import BIG_JOB_BYTES, big_jobs_alone

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Run:
    """A walk, under a key that stands for all that went into it."""

    key: str
    walk: Walk = field(compare=False)


def _estimated_bytes(run: Run) -> int:
    walk = run.walk
    symbols = sum(len(sheet["symbols"]) for sheet in walk.sheets.values())
    spelled = sum(
        len(walk.lexicon.spelling(token)) + 50 for token in range(walk.tokenizer.vocab_size)
    )
    # The steps name their source words, which at most add up to the text.
    return 100 * symbols + 1000 * len(walk.steps) + spelled + walk.text_bytes


def run_key(corpus: Corpus, settings: Settings) -> str:
    return f"{corpus.digest} {settings}"


@cached(
    LRUCache(48 * MB, getsizeof=_estimated_bytes),
    key=lambda corpus, settings, progress=None: run_key(corpus, settings),
    condition=threading.Condition(),  # a class that opens one link trains once
)
def train_shared(corpus: Corpus, settings: Settings, progress: Progress | None = None) -> Run:
    with big_jobs_alone(corpus.size):
        return Run(run_key(corpus, settings), training_walk(corpus.text, settings, progress))


def train_with_progress(corpus: Corpus, settings: Settings) -> Run:
    bar = st.empty()
    if corpus.size > BIG_JOB_BYTES:
        bar.progress(0, "Reading the corpus. Large ones take turns on a shared server…")
    due = time.monotonic() + 0.3

    def progress(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() > due:
            bar.progress(done / total, f"Training: merge {done:,} of up to {total:,}")
            due = time.monotonic() + 0.2

    run = train_shared(corpus, settings, progress)
    bar.empty()
    return run


_results: LRUCache[Hashable, Any] = LRUCache(48 * MB, getsizeof=lambda entry: entry[1])
_results_condition = threading.Condition()


def remember(function: Callable[P, T]) -> Callable[P, T]:
    """Share results between reruns and visitors, in one cache that is bounded by size.

    Arguments are positional, and results are never changed afterwards.
    """

    def key(*arguments: Hashable) -> Hashable:
        return function.__module__, function.__name__, *map(_fingerprint, arguments)

    @cached(_results, key=key, condition=_results_condition)
    def sized(*arguments: Any) -> tuple[Any, int]:
        result = cast(Callable[..., T], function)(*arguments)
        # Objects take a few times more room in memory than pickled; text and tables do not.
        is_compact = isinstance(result, str | bytes) or hasattr(result, "columns")
        return result, 1000 + len(pickle.dumps(result)) * (2 if is_compact else 10)

    @wraps(function)
    def remembered(*arguments: P.args, **_: P.kwargs) -> T:
        return cast(T, sized(*arguments)[0])

    return remembered


def _fingerprint(argument: Hashable) -> Hashable:
    """Keys hold no corpus or tokenizer, which would stay alive uncounted."""
    if isinstance(argument, str | dict):
        argument = Corpus(ascii(argument))
    return argument.digest if isinstance(argument, Corpus) else getattr(argument, "key", argument)
