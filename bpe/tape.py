"""Words laid end to end, in a form where a merge touches only its own occurrences.

The tape is a row of gaps, one between every two base symbols. Each gap knows the token on its
left and on its right, so a pair *is* a gap, and merging the pair closes it:

    gap        0     1     2     3
    at first   |  l  |  o  |  w  |
    (l, o)     |     lo    |  w  |      gap 1 is closed; gap 2 now holds (lo, w)

A token's width in base symbols leads from one open gap to the next, as in a linked list.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from bpe.alphabet import Alphabet

WALL = -2  # stands between two words, and pairs with nothing
CLOSED = -3

Occurrences = tuple[int, int, list[int]]  # left token, right token, their gaps in reading order


class Tape:
    """Each distinct word once, weighted by how often it occurs."""

    def __init__(self, word_counts: Mapping[str, int], alphabet: Alphabet) -> None:
        self.right_of: list[int] = []
        self.weight: list[int] = []
        self.word_starts = [0]
        for word, count in word_counts.items():
            symbols = alphabet.encode(word)
            self.right_of += symbols
            self.right_of.append(WALL)
            self.weight += [count] * (len(symbols) + 1)
            self.word_starts.append(len(self.right_of))
        self.left_of = [WALL, *self.right_of[:-1]]
        self._width: dict[int, int] = {}

    def pairs(self) -> Iterator[Occurrences]:
        """Every pair of neighbours. Overlaps count: `aaa` holds (a, a) twice."""
        after: dict[int, array[int]] = defaultdict(lambda: array("q"))  # far smaller than lists
        for gap, left in enumerate(self.left_of):
            after[left].append(gap)
        after.pop(WALL, None)
        after.pop(CLOSED, None)
        for left, after_left in after.items():
            for right, gaps in _by_token(after_left, self.right_of):
                yield left, right, gaps

    def find(self, left: int, right: int) -> list[int]:
        """The gaps that hold a pair, by a search of the whole tape."""
        return list(self.remaining(left, right, range(len(self.right_of))))

    def remaining(self, left: int, right: int, gaps: Iterable[int]) -> Iterator[int]:
        """Those of `gaps` that still hold the pair."""
        left_of, right_of = self.left_of, self.right_of
        return (gap for gap in gaps if left_of[gap] == left and right_of[gap] == right)

    def width(self, token: int) -> int:
        """How many base symbols a token covers."""
        return self._width.get(token, 1)

    def count(self, gaps: Iterable[int]) -> int:
        """How many places in the text these gaps stand for."""
        return sum(map(self.weight.__getitem__, gaps))

    def merge(
        self, left: int, right: int, gaps: Iterable[int], token: int
    ) -> tuple[list[int], list[Occurrences]]:
        """Join a pair into `token`, left to right. Returns the gaps closed and the pairs made."""
        left_of, right_of = self.left_of, self.right_of
        left_width, right_width = self.width(left), self.width(right)
        self._width[token] = left_width + right_width
        closed, starts, ends = [], [], []
        for gap in gaps:
            # An earlier merge may have taken a half, as may this one: `aaa` becomes `aa a`.
            if left_of[gap] == left and right_of[gap] == right:
                start, end = gap - left_width, gap + right_width
                right_of[start] = left_of[end] = token
                right_of[gap] = left_of[gap] = CLOSED
                closed.append(gap)
                starts.append(start)
                ends.append(end)
        made = [(token, after, at) for after, at in _by_token(ends, right_of)]
        # (token, token) is in the list already.
        made += [
            (before, token, at) for before, at in _by_token(starts, left_of) if before != token
        ]
        return closed, made

    def words(self) -> Iterator[list[int]]:
        """The tokens of each word, as merged so far."""
        right_of = self.right_of
        for start, end in pairwise(self.word_starts):
            yield [token for token in right_of[start : end - 1] if token != CLOSED]


def _by_token(gaps: Iterable[int], side: list[int]) -> Iterable[tuple[int, list[int]]]:
    """Group gaps by the token on one side of them."""
    groups = defaultdict(list)
    for gap in gaps:
        groups[side[gap]].append(gap)
    groups.pop(WALL, None)
    return groups.items()
