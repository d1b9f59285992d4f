"""The distinct words at every step of a run, in two numbers a base symbol.

As on the tape, gap `g` lies before base symbol `g`. A gap closes at one step or never, and that
step names the token that was made across it. So any step can be read off without a replay.
"""

import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, product
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bpe.model import Merge

Numbers = NDArray[np.integer]

# How many base symbols the stepper shows of the running text, and of the distinct words.
TEXT_WINDOW, WORDS_WINDOW = 3000, 1200


class _Clue(NamedTuple):
    """A token that is made at `step` leaves `value` in `column`, so far from a known start."""

    step: int
    column: Numbers
    offset: int
    value: int


class History:
    def __init__(
        self,
        symbols: Numbers,
        word_starts: Sequence[int],
        frequencies: Sequence[int],
        merges: Sequence[Merge],
        closed_at: Numbers,
    ) -> None:
        """Index the words.

        `symbols` has a wall after each word. `closed_at` is 0 where a gap never closes.
        """
        self.never = len(merges) + 1
        # A session holds its run, so the types are as small as will do.
        self.symbols: Numbers = symbols.astype(
            np.int16 if symbols.max(initial=0) < 2**15 else np.int32
        )
        self.closed_at: Numbers = np.where(closed_at, closed_at, self.never).astype(
            np.min_scalar_type(self.never)
        )
        self.word_starts = np.array(word_starts, np.int32)
        self.frequencies = np.array(frequencies, np.int32)
        self._widths: dict[int, int] = {}
        for left, right, token, _ in merges:
            self._widths[token] = self.width(left) + self.width(right)
        self._made = np.array([0, *(merge.id for merge in merges)], np.int32)
        self._half_widths = np.array(
            [(0, 0), *((self.width(left), self.width(right)) for left, right, *_ in merges)],
            np.int32,
        )
        # One number at a time comes much faster from these than from numpy.
        self._fast = self.closed_at.data, self.symbols.data, self._made.data

    @cached_property
    def base_symbols_in_text(self) -> int:
        return int((np.diff(self.word_starts) - 1) @ self.frequencies.astype(np.int64))

    def width(self, token: int) -> int:
        """Return how many base symbols a token covers."""
        return self._widths.get(token, 1)

    def span(self, word: int) -> tuple[int, int]:
        return self.word_starts.item(word), self.word_starts.item(word + 1) - 1

    def tokens(self, word: int, done: int) -> list[int]:
        return self.read(*self.span(word), done)[0]

    def read(self, start: int, bound: int, done: int, most: int = -1) -> tuple[list[int], int]:
        """Read up to `most` tokens from an open gap towards `bound`, which may lie before it.

        Return them with the gap that was reached.
        """
        closed_at, symbols, made = self._fast
        way, tokens = 1 if bound > start else -1, []
        reached, latest = start, 0
        for gap in range(start + way, bound + way, way):
            if (closing := closed_at[gap]) > done:
                tokens.append(made[latest] if latest else symbols[reached if way > 0 else gap])
                reached, latest = gap, 0
                if len(tokens) == most:
                    break
            elif closing > latest:
                latest = closing
        return tokens[::way], reached

    def occurrences(self, tokens: Sequence[int], done: int) -> tuple[Numbers, Numbers, Numbers]:
        """Find where one token or a pair stands, in the most frequent words first.

        Return each occurrence's start, its word, and that word's frequency.
        """
        edges = list(accumulate(map(self.width, tokens), initial=0))
        at = np.empty(0, np.intp)
        for clues in product(*map(self._clues, tokens, edges)):
            # The youngest token is the rarest, so it is looked for and the other is checked.
            *others, youngest = sorted(clues, key=attrgetter("step"))
            if youngest.step > done:
                continue
            found = (youngest.column == youngest.value).nonzero()[0] - youngest.offset
            for clue in others:  # a place past either end would span the last wall, and so fails
                found = found[clue.column.take(found + clue.offset, mode="wrap") == clue.value]
            at = np.union1d(at, found) if len(at) else found
        for edge in edges:  # or a later merge has taken it apart
            at = at[self.closed_at[edge:][at] > done]
        words = self.word_starts[1:].searchsorted(at, side="right")
        order = (-self.frequencies[words]).argsort(kind="stable")
        return at[order], words[order], self.frequencies[words[order]]

    def _clues(self, token: int, offset: int) -> Iterator[_Clue]:
        """List a clue for each time that a token is made.

        A published one may have several rules.
        """
        if token not in self._widths:
            yield _Clue(0, self.symbols, offset, token)
            return
        for index in (self._made[1:] == token).nonzero()[0].tolist():
            gap = offset + self._half_widths.item(index + 1, 0)
            yield _Clue(index + 1, self.closed_at, gap, index + 1)

    def sizes(self, words: Sequence[int]) -> Numbers:
        """Return the words' lengths in base symbols."""
        numbers = np.array(words, np.intp)
        return self.word_starts[numbers + 1] - self.word_starts[numbers] - 1

    def fitting(self, words: Sequence[int], limit: int) -> list[int]:
        """Return the first words, up to the one that reaches a limit on base symbols."""
        return list(words[: int(self.sizes(words).cumsum().searchsorted(limit)) + 1])

    def frequent_words(self) -> list[int]:
        """Return as many of the most frequent words as the stepper shows."""
        by_frequency = np.argsort(-self.frequencies, kind="stable")[:WORDS_WINDOW]
        return self.fitting(by_frequency.tolist(), WORDS_WINDOW)

    def base_symbols(self, words: Sequence[int], most: int = sys.maxsize) -> list[list[int]]:
        starts, symbols = self.word_starts[list(words)].tolist(), self.symbols.data
        sizes = self.sizes(words).tolist()
        return [
            symbols[at : at + min(size, most)].tolist()
            for at, size in zip(starts, sizes, strict=True)
        ]

    def changes(self, words: Sequence[int], size: int) -> list[int]:
        """Return `Layout.changes` for the first `size` base symbols of these words."""
        sizes = self.sizes(words)
        layout_to_tape = self.word_starts[list(words)] - (sizes.cumsum() - sizes)
        closed_at = self.closed_at[np.arange(sizes.sum()) + layout_to_tape.repeat(sizes)]
        gaps = np.flatnonzero(closed_at < self.never)
        steps = closed_at[gaps].astype(np.intp)
        left, right = self._half_widths[steps].T
        rows = np.column_stack([steps, gaps - left, gaps + right, self._made[steps]])
        rows = rows[rows[:, 1] < size]
        flat: list[int] = rows[np.argsort(rows[:, 0], kind="stable")].ravel().tolist()
        return flat
