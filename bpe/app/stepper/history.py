"""The distinct words at every step of a run, in two numbers a base symbol.

As on the tape, gap `g` lies before base symbol `g`. A gap closes at one step or never, and that
step names the token that was made across it. So any step can be read off without a replay.
"""

import sys
from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bpe.model import Merge

Numbers = NDArray[np.integer]


class Occurrences(NamedTuple):
    """Where some tokens ever stand side by side: in columns, most frequent word first."""

    starts: Numbers
    words: Numbers
    since: Numbers  # the first step at which they do
    until: Numbers  # the step at which a merge takes one of them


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
        """`symbols` has a wall after each word. `closed_at` is 0 where a gap never closes."""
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
        self._merges = merges
        # One number at a time comes much faster from these than from numpy.
        self._fast_closed_at, self._fast_symbols = self.closed_at.data, self.symbols.data
        self._widths: dict[int, int] = {}
        for left, right, token, _ in merges:
            self._widths[token] = self.width(left) + self.width(right)
        self._made = np.array([0, *(merge.id for merge in merges)], np.int32)

    @property
    def base_symbols_in_text(self) -> int:
        return int((np.diff(self.word_starts) - 1) @ self.frequencies.astype(np.int64))

    def width(self, token: int) -> int:
        """How many base symbols a token covers."""
        return self._widths.get(token, 1)

    def span(self, word: int) -> tuple[int, int]:
        return self.word_starts.item(word), self.word_starts.item(word + 1) - 1

    def tokens(self, word: int, done: int) -> list[int]:
        start, end = self.span(word)
        return self.read(start, end, done, end - start)[0]

    def read(self, start: int, bound: int, done: int, most: int) -> tuple[list[int], int, int]:
        """Up to `most` whole tokens from an open gap towards `bound`, which may lie before it.

        Also returns the gap reached, and the next step that touches those tokens.
        """
        closed_at, symbols = self._fast_closed_at, self._fast_symbols
        way, tokens = 1 if bound > start else -1, list[int]()
        reached, latest, next_change = start, 0, closed_at[start]
        for gap in range(start + way, bound + way, way):
            closing = closed_at[gap]
            if closing > done:
                tokens.append(self._merges[latest - 1].id if latest else symbols[min(gap, reached)])
                reached, latest, next_change = gap, 0, min(next_change, closing)
                if len(tokens) == most:
                    break
            elif closing > latest:
                latest = closing
        return tokens[::way], reached, next_change

    def occurrences(self, tokens: Sequence[int]) -> Occurrences:
        """Every place where `tokens`, one or a pair, ever stand in a row."""
        edges = list(accumulate(map(self.width, tokens), initial=0))
        starts, since = [np.empty(0, np.intp)], [np.empty(0, np.intp)]
        for clues in product(*map(self._clues, tokens, edges)):
            # The youngest token is the rarest, so it is looked for and the other is checked.
            first, *others = sorted(clues, key=lambda clue: -clue.step)
            found = np.flatnonzero(first.column == first.value) - first.offset
            found = found[(found >= 0) & (found + edges[-1] < len(self.symbols))]
            for clue in others:
                found = found[clue.column[found + clue.offset] == clue.value]
            starts.append(found)
            since.append(np.full(len(found), first.step))
        at, born = np.concatenate(starts), np.concatenate(since)
        until = np.minimum.reduce([self.closed_at[at + edge] for edge in edges])
        lived = until > born
        at, born, until = at[lived], born[lived], until[lived]
        words = np.searchsorted(self.word_starts, at, side="right") - 1
        order = np.lexsort((at, -self.frequencies[words]))
        return Occurrences(at[order], words[order], born[order], until[order])

    def _clues(self, token: int, offset: int) -> Iterator[_Clue]:
        """One for each time that a token is made: a published one may have several rules."""
        if token not in self._widths:
            yield _Clue(0, self.symbols, offset, token)
        for index in np.flatnonzero(self._made[1:] == token).tolist():
            seam = offset + self.width(self._merges[index].left)
            yield _Clue(index + 1, self.closed_at, seam, index + 1)

    def base_symbols(self, word: int, most: int = sys.maxsize) -> list[int]:
        start, end = self.span(word)
        symbols: list[int] = self.symbols[start : min(end, start + most)].tolist()
        return symbols

    def changes(self, words: Sequence[int], size: int) -> list[int]:
        """`Sheet.changes` for these words in a row, of which `size` base symbols are shown."""
        gaps = np.concatenate([np.empty(0, np.intp), *(np.arange(*self.span(w)) for w in words)])
        seams = np.flatnonzero(self.closed_at[gaps] < self.never)
        steps = self.closed_at[gaps[seams]].astype(np.intp)
        widths = [(0, 0), *((self.width(m.left), self.width(m.right)) for m in self._merges)]
        left, right = np.array(widths)[steps].T
        rows = np.column_stack([steps, seams - left, seams + right, self._made[steps]])
        rows = rows[rows[:, 1] < size]
        flat: list[int] = rows[np.argsort(rows[:, 0], kind="stable")].ravel().tolist()
        return flat
