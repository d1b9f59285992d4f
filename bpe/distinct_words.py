"""A faster way to encode a text: each distinct word once, with the loops left to the built-ins."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from operator import iadd
from typing import TypeVar

T = TypeVar("T")

CHUNK = 120_000  # bytes


def encode_each_once(
    words: Iterable[str | int], encode_words: Callable[[list[str]], Iterable[list[int]]]
) -> list[int]:
    """Return the ids of all the words in order. A number among them is an id already.

    >>> encode_each_once(["ab", 7, "ab"], lambda words: [list(word.encode()) for word in words])
    [97, 98, 7, 97, 98]
    """
    # All occurrences of a word share one list, which is filled afterwards.
    encoded: dict[str | int, list[int]] = defaultdict(list)
    in_order = list(map(encoded.__getitem__, words))
    distinct = [word for word in encoded if isinstance(word, str)]
    for word, ids in zip(distinct, encode_words(distinct), strict=True):
        encoded[word] += ids
    for token in encoded.keys() - distinct:
        encoded[token].append(int(token))
    return concatenate(in_order)


def concatenate(lists: Iterable[Iterable[T]]) -> list[T]:
    return reduce(iadd, lists, [])


def in_chunks(words: Iterable[str]) -> Iterator[list[str]]:
    """Group words. A megabyte at once outgrows the processor's cache, and each merge then waits."""
    chunk: list[str] = []
    size = 0
    for word in words:
        chunk.append(word)
        size += len(word.encode())
        if size >= CHUNK:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
