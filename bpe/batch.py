"""`BPE.encode_word` for thousands of words at once. Only speed depends on this.

Words of one length are the rows of a table. Each row joins its best pair, which makes it one
shorter, so it moves on to the table of the next length. A row that no rule fits is done.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from bpe.model import Merge

Table = NDArray[np.int32]

_NO_RULE = 2**31 - 1


class Batch:
    def __init__(self, merges: Sequence[Merge]) -> None:
        rules = np.array([merge[:3] for merge in merges], np.int32).reshape(-1, 3)
        keys = _key(rules[:, 0], rules[:, 1])
        order = np.argsort(keys, kind="stable")
        # The lowest key of all stands first, so that every search ends on an entry.
        self._keys = np.insert(keys[order], 0, -(2**63))
        self._ranks = np.insert(order.astype(np.int32), 0, _NO_RULE)
        self._made = rules[:, 2]

    def encode(self, words: Sequence[Sequence[int]]) -> list[list[int]]:
        """From each word's base symbols to its tokens. A word's work is its length squared."""
        encoded: list[list[int]] = [[]] * len(words)
        by_length = defaultdict(list)
        for number, word in enumerate(words):
            by_length[len(word)].append(number)
        numbers = np.empty(0, np.int32)
        tokens = np.empty((0, max(by_length, default=0)), np.int32)
        ranks = tokens[:, 1:]
        for length in range(tokens.shape[1], 0, -1):
            if arriving := by_length[length]:
                symbols = chain.from_iterable(map(words.__getitem__, arriving))
                rows = np.fromiter(symbols, np.int32).reshape(-1, length)
                numbers = np.concatenate([numbers, arriving])
                tokens = np.concatenate([tokens, rows])
                ranks = np.concatenate([ranks, self._rank(rows[:, :-1], rows[:, 1:])])
            is_done = ranks.min(axis=1, initial=_NO_RULE) == _NO_RULE
            for number, done in zip(
                numbers[is_done].tolist(), tokens[is_done].tolist(), strict=True
            ):
                encoded[number] = done
            if length > 1:
                numbers = numbers[~is_done]
                tokens, ranks = self._join_best(tokens[~is_done], ranks[~is_done])
        return encoded

    def _join_best(self, tokens: Table, ranks: Table) -> tuple[Table, Table]:
        rows, best = np.arange(len(tokens)), ranks.argmin(axis=1)  # of equals, the leftmost
        made = self._made[ranks[rows, best]]
        is_before = np.arange(ranks.shape[1]) < best[:, None]
        tokens = np.where(is_before, tokens[:, :-1], tokens[:, 1:])
        ranks = np.where(is_before[:, :-1], ranks[:, :-1], ranks[:, 1:])
        tokens[rows, best] = made
        for pair in best - 1, best:  # the new token's two pairs
            exists = (pair >= 0) & (pair < ranks.shape[1])
            row, at = rows[exists], pair[exists]
            ranks[row, at] = self._rank(tokens[row, at], tokens[row, at + 1])
        return tokens, ranks

    def _rank(self, left: Table, right: Table) -> Table:
        keys = _key(left, right)
        # Of a pair that is listed twice, the later rank counts.
        at = np.searchsorted(self._keys, keys, side="right") - 1
        return np.where(self._keys[at] == keys, self._ranks[at], _NO_RULE)


def _key(left: Table, right: Table) -> NDArray[np.int64]:
    return (left.astype(np.int64) << 32) + right
