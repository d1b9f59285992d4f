"""Results that visitors share, in a cache that is bounded by size."""

import gc
import inspect
import sys
import threading
from collections.abc import Callable, Hashable
from functools import wraps
from hashlib import blake2b
from types import FunctionType, ModuleType
from typing import Any, ParamSpec, TypeVar

from cachetools import LRUCache, cached

from bpe_explorer.server.limits import CACHE_BYTES, WORKING_BYTES
from bpe_explorer.server.memory import give_back
from bpe_explorer.server.scheduling import has_turn, turn_for

P = ParamSpec("P")
T = TypeVar("T")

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


# One result may take most of the room but not all, or the next small one would push it out.
results: LRUCache[Hashable, Any] = LRUCache(
    CACHE_BYTES, lambda value: min(1000 + size_of(value), CACHE_BYTES * 4 // 5)
)
_computing = threading.Condition()


def remember(function: Callable[P, T]) -> Callable[P, T]:
    """Share results between reruns and visitors. A class that asks at once waits for one call.

    An argument stands for its `key` if it has one, and not at all if its name starts with `_`.
    Nobody may change a result afterwards. A call that is given a long text waits for a turn.
    """
    signature = inspect.signature(function)

    def key(*arguments: object, **keywords: object) -> Hashable:
        call = signature.bind(*arguments, **keywords)
        call.apply_defaults()
        given = (value for name, value in call.arguments.items() if not name.startswith("_"))
        return function, *map(_fingerprint, given)

    shared = cached(results, key=key, condition=_computing)(function)
    # Who holds a turn must not wait for another's call, which might be waiting for that turn.
    alone = cached(results, key=key, lock=_computing)(function)

    @wraps(function)
    def remembered(*arguments: P.args, **keywords: P.kwargs) -> T:
        size = _text_size([*arguments, *keywords.values()])
        with turn_for(0 if size and key(*arguments, **keywords) in results else size):
            return (alone if has_turn.get() else shared)(*arguments, **keywords)

    return remembered


def make_room(needed: int) -> None:
    """Drop the least recently used results, before work that briefly takes so many bytes."""
    with _computing:
        while results and results.currsize + needed > CACHE_BYTES + WORKING_BYTES:
            results.popitem()
    give_back()


def _text_size(argument: object) -> int:
    """Return about how much text an argument brings. A corpus says so in its `size`."""
    if isinstance(argument, dict | list):
        return sum(map(_text_size, argument.values() if isinstance(argument, dict) else argument))
    return len(argument) if isinstance(argument, str) else getattr(argument, "size", 0)


def _fingerprint(argument: object) -> object:
    """Turn an argument into a part of a cache key.

    Keys hold no text or tokenizer, which would stay alive uncounted.
    """
    if hasattr(argument, "key"):
        return type(argument), argument.key
    if isinstance(argument, str | bytes):
        return type(argument), digest(argument)
    if isinstance(argument, dict):
        return dict, _fingerprint(list(argument.items()))
    if isinstance(argument, list | tuple):
        return tuple(map(_fingerprint, argument))
    return argument
