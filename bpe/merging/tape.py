"""Words laid end to end, in a form where a merge touches only its own occurrences.

The tape is a row of gaps, one between every two base symbols. Each gap knows the token on its
left and on its right, so a pair *is* a gap, and merging the pair closes it:

    gap        0     1     2     3
    at first   |  l  |  o  |  w  |
    (l, o)     |     lo    |  w  |      gap 1 is closed; gap 2 now holds (lo, w)

A token's width in base symbols leads from one open gap to the next, as in a linked list.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from bpe.model import Occurrences
from bpe.text.alphabet import CLOSED, WALL, Symbols

MANY_GAPS = 200  # from here on, numpy merges them faster than a loop does


class Tape:
    """Each distinct word once, weighted by how often it occurs."""

    def __init__(self, word_counts: Mapping[str, int], alphabet: Symbols) -> None:
        from bpe.merging.tape_arrays import TapeArrays  # numpy is slow to import

        self._arrays = arrays = TapeArrays(
            list(map(alphabet.encode, word_counts)), word_counts.values()
        )
        # Views of its arrays, which are read and written like lists.
        self.left_of, self.right_of = arrays.left_of.data, arrays.right_of.data
        self.weight = arrays.weight.data
        self.length = int(arrays.weight.sum())  # of the whole text, in gaps
        self.word_starts: list[int] = arrays.word_starts.tolist()
        self._width: dict[int, int] = {}

    def pairs(self, at_least: int = 1) -> Iterator[Occurrences]:
        """Return every pair that occurs so often. Overlaps count: `aaa` holds (a, a) twice."""
        return self._arrays.pairs(at_least)

    def find(self, left: int, right: int) -> list[int]:
        """Return the gaps that hold a pair, by a search of the whole tape."""
        return self._arrays.find(left, right) if min(left, right) > WALL else []

    def remaining(self, left: int, right: int, gaps: Iterable[int]) -> Iterator[int]:
        """Return those of `gaps` that still hold the pair."""
        left_of, right_of = self.left_of, self.right_of
        return (gap for gap in gaps if left_of[gap] == left and right_of[gap] == right)

    def width(self, token: int) -> int:
        """Return how many base symbols a token covers."""
        return self._width.get(token, 1)

    def count(self, gaps: Iterable[int]) -> int:
        """Return how many places in the text these gaps stand for."""
        weight, count = self.weight, 0
        for gap in gaps:  # for a few gaps, twice as fast as `sum`
            count += weight[gap]
        return count

    def merge(
        self, left: int, right: int, gaps: Sequence[int], token: int
    ) -> tuple[Sequence[int], list[Occurrences]]:
        """Join a pair into `token`, left to right. Returns the gaps closed and the pairs made."""
        left_width, right_width = self.width(left), self.width(right)
        self._width[token] = left_width + right_width
        if len(gaps) >= MANY_GAPS:
            return self._arrays.merge(left, right, gaps, token, (left_width, right_width))
        left_of, right_of = self.left_of, self.right_of
        closed = []
        for gap in gaps:
            # An earlier merge may have taken a half, as may this one: `aaa` becomes `aa a`.
            if left_of[gap] == left and right_of[gap] == right:
                right_of[gap - left_width] = left_of[gap + right_width] = token
                right_of[gap] = left_of[gap] = CLOSED
                closed.append(gap)
        ends: dict[int, list[int]] = {}
        starts: dict[int, list[int]] = {}
        for gap in closed:
            start, end = gap - left_width, gap + right_width
            ends.setdefault(right_of[end], []).append(end)
            starts.setdefault(left_of[start], []).append(start)
        made: list[Occurrences] = []
        for after, at in ends.items():
            if after != WALL:
                made.append((token, after, at, self.count(at)))
        for before, at in starts.items():
            if before != WALL and before != token:  # (token, token) is in the list already
                made.append((before, token, at, self.count(at)))
        return closed, made

    def words(self) -> Iterator[list[int]]:
        """Return the tokens of each word, as merged so far."""
        right_of = self.right_of
        for start, end in pairwise(self.word_starts):
            yield [token for token in right_of[start : end - 1] if token != CLOSED]
