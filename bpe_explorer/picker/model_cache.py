"""The opened tokenizers that all visitors share, in a bounded amount of memory."""

import threading
from collections.abc import Callable

from cachetools import LRUCache

from bpe.errors import InputError
from bpe.notation import Notation
from bpe.tokenizer import Tokenizer
from bpe_explorer.server.cache import size_of
from bpe_explorer.server.limits import MB, MERGES
from bpe_explorer.server.memory import give_back

MODEL_CACHE_BYTES = 200 * MB  # any four of the listed models
LARGEST_MODEL_BYTES = 450 * MB
VALUE_BYTES = 230  # of memory, for each name or number in a file


def memory_for(data: bytes) -> int:
    """Judged without reading it: JSON has a comma for each value, and a rank file three a line."""
    return VALUE_BYTES * (data.count(b",") or 3 * data.count(b"\n")) + 2 * len(data)


class ModelCache:
    """The least recently used leave first. One that is larger than the model_cache stays alone."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._models: LRUCache[str, tuple[Notation, int]] = LRUCache(
            room, lambda entry: min(entry[1], room)
        )
        self._looking, self._opening = threading.Lock(), threading.Lock()

    def get(
        self, key: str, read: Callable[[], bytes], parse: Callable[[bytes], Tokenizer]
    ) -> Notation:
        """One is opened at a time, so a class that asks at once waits for one reading."""
        if loaded := self._find(key):
            return loaded
        with self._opening:
            if loaded := self._find(key):
                return loaded
            data = read()
            if (needed := memory_for(data)) > LARGEST_MODEL_BYTES:
                raise InputError(
                    f"This tokenizer would take about {needed // MB:,} MB of memory, and the app "
                    f"gives one {LARGEST_MODEL_BYTES // MB} MB (a saved one may have {MERGES:,} "
                    "merges). Open it with the bpe library, which has no limit."
                )
            # What is on the model_cache and what is being read share one and a quarter shelves.
            self._shrink_to(self._room * 5 // 4 - needed)
            loaded = _warmed(parse(data))
            size = size_of(loaded)
            self._shrink_to(self._room - size)
            with self._looking:
                self._models[key] = loaded, size
            give_back()
            return loaded

    def _find(self, key: str) -> Notation | None:
        with self._looking:
            entry = self._models.get(key)
        return entry[0] if entry else None

    def _shrink_to(self, size: int) -> None:
        with self._looking:
            before = len(self._models)
            while self._models and self._models.currsize > size:
                self._models.popitem()
            has_shrunk = len(self._models) < before
        if has_shrunk:
            give_back()


def _warmed(tokenizer: Tokenizer) -> Notation:
    """With the tables that it builds on first use, so that they count toward its size."""
    notation = Notation(tokenizer)
    notation.parents(0)
    tokenizer.model.encode_word("")
    return notation


model_cache = ModelCache(MODEL_CACHE_BYTES)
