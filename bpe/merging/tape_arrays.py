"""A faster way to do the tape's work: on many gaps at once, with numpy.

A call to numpy costs as much as a few turns of a Python loop, and then each gap costs almost
nothing. So the first merges, which close most of the gaps, are made here.
"""

from array import array
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import cast

import numpy as np
from numpy.typing import NDArray

from bpe.model import Occurrences
from bpe.text.alphabet import CLOSED, WALL

Ints = NDArray[np.int32]

SORTED_AT_ONCE = 1_000_000  # gaps, which take 30 bytes each meanwhile


def end_to_end(words: Sequence[Sequence[int]]) -> tuple[Ints, Ints]:
    """Lay the words in one row with a wall after each, and return it with their starts."""
    lengths = np.fromiter(map(len, words), np.int32, len(words))
    if set(map(type, words)) == {bytes}:  # the usual case, several times faster
        symbols = np.frombuffer(b"".join(cast(list[bytes], words)), np.uint8).astype(np.int32)
    else:
        symbols = np.fromiter(chain.from_iterable(words), np.int32, lengths.sum())
    starts = np.zeros(len(words) + 1, np.int32)
    starts[1:] = (lengths + 1).cumsum()
    return np.insert(symbols, lengths.cumsum(), WALL), starts


class TapeArrays:
    def __init__(self, words: Sequence[Sequence[int]], counts: Collection[int]) -> None:
        self.right_of, self.word_starts = end_to_end(words)
        self.left_of = np.roll(self.right_of, 1)
        weights = np.fromiter(counts, np.min_scalar_type(max(counts, default=0)))
        self.weight = weights.repeat(np.diff(self.word_starts))

    def find(self, left: int, right: int) -> list[int]:
        return np.flatnonzero((self.left_of == left) & (self.right_of == right)).tolist()

    def pairs(self, at_least: int) -> Iterator[Occurrences]:
        """Yield every pair. A long tape is dealt into parts by the token on each gap's left."""
        parts = len(self.weight) // SORTED_AT_ONCE + 1
        for part in range(parts):
            gaps = np.flatnonzero(self.left_of % parts == part).astype(np.int32)
            yield from self._pairs_at(gaps, at_least)

    def merge(
        self, left: int, right: int, gaps: Sequence[int], token: int, widths: tuple[int, int]
    ) -> tuple[Sequence[int], list[Occurrences]]:
        """Do what `Tape.merge` does, on arrays."""
        left_of, right_of, at = self.left_of, self.right_of, np.asarray(gaps, np.int32)
        closed = at[(left_of[at] == left) & (right_of[at] == right)]
        if left == right:  # in a run such as `aaaaa`, every other gap closes
            places = np.arange(len(closed))
            is_in_run = np.diff(closed, prepend=0) == widths[0]
            closed = closed[(places - np.maximum.accumulate(places * ~is_in_run)) % 2 == 0]
        starts, ends = closed - widths[0], closed + widths[1]
        right_of[starts] = left_of[ends] = token
        right_of[closed] = left_of[closed] = CLOSED
        changed = np.concatenate([ends, starts[left_of[starts] != token]])
        return closed.data, list(self._pairs_at(changed))

    def _pairs_at(self, gaps: Ints, at_least: int = 1) -> Iterator[Occurrences]:
        gaps, edges = self._sort_by_pair(gaps)
        counts = np.add.reduceat(self.weight[gaps], edges[:-1], dtype=np.int64)
        is_kept = counts >= at_least
        starts, ends, counts = edges[:-1][is_kept], edges[1:][is_kept], counts[is_kept]
        lefts, rights = self.left_of[gaps[starts]], self.right_of[gaps[starts]]
        row = array("i", gaps.tobytes())  # its slices are small, and hold plain ints
        places = map(row.__getitem__, map(slice, starts.data, ends.data))
        return zip(lefts.data, rights.data, places, counts.data, strict=True)

    def _sort_by_pair(self, gaps: Ints) -> tuple[Ints, NDArray[np.intp]]:
        """Sort the gaps by their pair, and return them with the edges of each pair's stretch."""
        gaps = gaps[(self.left_of[gaps] > WALL) & (self.right_of[gaps] > WALL)]
        sides = np.array([self.right_of[gaps], self.left_of[gaps]])
        if sides.max(initial=0) < 2**15:
            sides = sides.astype(np.int16)  # sorts several times faster
        order = np.lexsort(sides)
        gaps, (rights, lefts) = gaps[order], sides.take(order, axis=1)
        is_edge = np.ones(len(gaps) + 1, bool)
        is_edge[1:-1] = (lefts[1:] != lefts[:-1]) | (rights[1:] != rights[:-1])
        return gaps, np.flatnonzero(is_edge)
