"""Results that visitors share, in a cache that is bounded by size."""

import gc
import inspect
import sys
import threading
import time
from collections.abc import Callable, Hashable
from functools import wraps
from hashlib import blake2b
from types import FunctionType, ModuleType
from typing import Any, ParamSpec, TypeVar

from cachetools import LRUCache, cached

from bpe.app.server.limits import CACHE_BYTES
from bpe.app.server.turns import end_my_turn

P = ParamSpec("P")
T = TypeVar("T")

IDLE_SECONDS = 60
SAMPLE = 24  # parts of a large object that are measured for them all


def digest(data: str | bytes) -> str:
    data = data.encode(errors="surrogatepass") if isinstance(data, str) else data
    return blake2b(data, digest_size=16).hexdigest()


def size_of(value: object, seen: set[int] | None = None) -> int:
    """About how many bytes a value keeps alive."""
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


class _Results(LRUCache[Hashable, Any]):
    """Also notes when each entry was last used."""

    def __init__(self) -> None:
        super().__init__(CACHE_BYTES, lambda value: 1000 + size_of(value))
        self.used_at: dict[Hashable, float] = {}

    def __getitem__(self, key: Hashable) -> Any:
        value = super().__getitem__(key)
        self.used_at[key] = time.monotonic()
        return value


class _Computing(threading.Condition):
    def wait(self, timeout: float | None = None) -> bool:
        end_my_turn()  # or the job that this waits for would rest for it
        return super().wait(timeout)


results = _Results()
_computing = _Computing()


def drop_idle_results(spared_bytes: float, idle_seconds: float = IDLE_SECONDS) -> bool:
    """Trim the cache toward `spared_bytes`, but keep what is in use. Says if anything went."""
    with _computing:
        now = time.monotonic()
        used_at = {key: results.used_at.get(key, now) for key in results}
        for key in sorted(used_at, key=used_at.__getitem__):
            if results.currsize > spared_bytes and now - used_at[key] >= idle_seconds:
                del results[key]
        results.used_at = {key: used_at[key] for key in results}
        return len(results) < len(used_at)


def remember(function: Callable[P, T]) -> Callable[P, T]:
    """Share results between reruns and visitors. A class that asks at once waits for one call.

    An argument stands for its `key` if it has one, and not at all if its name starts with `_`.
    Nobody may change a result afterwards.
    """
    signature = inspect.signature(function)

    def key(*arguments: object, **keywords: object) -> Hashable:
        call = signature.bind(*arguments, **keywords)
        call.apply_defaults()
        given = (value for name, value in call.arguments.items() if not name.startswith("_"))
        return function, *map(_fingerprint, given)

    return wraps(function)(cached(results, key=key, condition=_computing)(function))


def _fingerprint(argument: object) -> object:
    """Keys hold no text or tokenizer, which would stay alive uncounted."""
    if hasattr(argument, "key"):
        return type(argument), argument.key
    if isinstance(argument, str | bytes):
        return type(argument), digest(argument)
    if isinstance(argument, dict):
        return dict, _fingerprint(list(argument.items()))
    if isinstance(argument, list | tuple):
        return tuple(map(_fingerprint, argument))
    return argument
