"""Results that visitors share, in caches that are bounded by size."""

import gc
import inspect
import sys
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial, wraps
from hashlib import blake2b
from types import FunctionType, ModuleType
from typing import Any, ParamSpec, TypeVar

from cachetools import LRUCache, cached

from bpe_explorer.server.limits import (
    LEAST_RESULT_BYTES,
    MODEL_BYTES,
    PROCESS_BYTES,
    RESULT_BYTES,
    WORKING_BYTES,
)
from bpe_explorer.server.memory import collect_now_and_then, give_back, resident_bytes
from bpe_explorer.server.scheduling import has_turn

P = ParamSpec("P")
T = TypeVar("T")

LONGEST_NAME = 64  # characters, up to which a text is no larger than its digest
SAMPLE = 24  # parts of a large object that are measured for them all


def digest(data: str | bytes) -> str:
    data = data.encode(errors="surrogatepass") if isinstance(data, str) else data
    return blake2b(data, digest_size=16).hexdigest()


def size_of(value: object, seen: set[int] | None = None) -> int:
    """Estimate how many bytes a value keeps alive."""
    seen = set() if seen is None else seen
    if id(value) in seen or isinstance(value, type | ModuleType | FunctionType):
        return 0
    seen.add(id(value))
    # Text, arrays and tables give their whole size themselves.
    is_whole = hasattr(type(value), "nbytes") or hasattr(type(value), "memory_usage")
    parts = [] if is_whole else gc.get_referents(value)
    if len(parts) <= 2 * SAMPLE:
        return sys.getsizeof(value) + sum(size_of(part, seen) for part in parts)
    # What all parts share is counted with the first, and so only once.
    first = size_of(parts[0], seen)
    sample = parts[1 :: len(parts) // SAMPLE | 1]  # an odd stride meets a dict's keys and values
    others = sum(size_of(part, seen) for part in sample) * len(parts) // len(sample)
    return sys.getsizeof(value) + first + others


def _cache_of(room: int, most_for_one: int) -> LRUCache[Hashable, Any]:
    return LRUCache(room, lambda value: min(1000 + size_of(value), most_for_one))


# One result counts for less than the least room, or the next small one would push it out.
results = _cache_of(RESULT_BYTES, LEAST_RESULT_BYTES * 4 // 5)
models = _cache_of(MODEL_BYTES, MODEL_BYTES)
_computing = threading.Condition()
_held: ContextVar[dict[Hashable, Any]] = ContextVar("held")


def remember(function: Callable[P, T]) -> Callable[P, T]:
    """Share results between reruns and visitors. A class that asks at once waits for one call.

    An argument stands for its `key` and its `labels` if it has them. One whose name starts with `_`
    is left out, so it must follow from the others. Nobody may change a result afterwards.
    """
    return _remembered_in(results, function)


def remember_model(function: Callable[P, T]) -> Callable[P, T]:
    """Do the same for a model, in a room of its own where visitors' texts cannot push it out."""
    return _remembered_in(models, function)


def hold_for_rerun(function: Callable[P, T]) -> Callable[P, T]:
    """Keep a result only until the rerun ends, since it refers to a model that may be dropped."""
    return _remembered_in(LRUCache(0), function)


def _remembered_in(cache: LRUCache[Hashable, Any], function: Callable[P, T]) -> Callable[P, T]:
    signature = inspect.signature(function)

    def key(*arguments: object, **keywords: object) -> Hashable:
        call = signature.bind(*arguments, **keywords)
        call.apply_defaults()
        given = (value for name, value in call.arguments.items() if not name.startswith("_"))
        return function, *map(_fingerprint, given)

    def compute(_key: Hashable, call: Callable[[], T]) -> T:
        result = call()
        _fit_the_process()
        return result

    shared = cached(cache, key=lambda key, _: key, condition=_computing)(compute)
    # Who holds a turn must not wait for another's call, which might be waiting for that turn.
    alone = cached(cache, key=lambda key, _: key, lock=_computing)(compute)

    @wraps(function)
    def remembered(*arguments: P.args, **keywords: P.kwargs) -> T:
        held: dict[Hashable, T] = _held.get({})
        if (name := key(*arguments, **keywords)) not in held:
            call = partial(function, *arguments, **keywords)
            held[name] = (alone if has_turn.get() else shared)(name, call)
        return held[name]

    return remembered


@contextmanager
def holding_results() -> Iterator[None]:
    """Hold on to all that one rerun uses, so that no page reads a model or trains twice."""
    entered = _held.set({})
    try:
        yield
    finally:
        _held.reset(entered)


def make_room(needed: int) -> None:
    """Drop the least recently used results and models, before reading one that takes so much."""
    _drop(models, MODEL_BYTES + WORKING_BYTES - needed)
    _fit_the_process(needed)
    give_back()


def _fit_the_process(needed: int = 0) -> None:
    """Drop results while the process holds too much, which no estimate of their sizes can tell."""
    if (excess := resident_bytes() + needed - PROCESS_BYTES) > 0:
        _drop(results, max(LEAST_RESULT_BYTES, results.currsize - excess))
        collect_now_and_then()


def _drop(cache: LRUCache[Hashable, Any], down_to: float) -> None:
    with _computing:
        while cache and cache.currsize > down_to:
            cache.popitem()


def _fingerprint(argument: object) -> object:
    """Turn an argument into a part of a cache key.

    Keys hold no long text and no tokenizer, which would stay alive uncounted.
    """
    if hasattr(argument, "key"):
        return type(argument), argument.key, getattr(argument, "labels", None)
    if isinstance(argument, str | bytes):
        return argument if len(argument) <= LONGEST_NAME else (type(argument), digest(argument))
    if isinstance(argument, dict):
        return dict, _fingerprint(list(argument.items()))
    if isinstance(argument, list | tuple):
        return tuple(map(_fingerprint, argument))
    return argument
