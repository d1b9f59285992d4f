"""A faster way to run `BPE.encode_word`: on thousands of words at once.

The words lie end to end. In each round, every word joins its best pair, as `model.join` does
for one. A word that no rule fits is done.
"""

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from bpe.merging.tape_arrays import Ints, end_to_end
from bpe.model import Pair
from bpe.text.alphabet import CLOSED, WALL

Longs = NDArray[np.int64]

_NO_RULE = 2**31 - 1
_SHARED = -1  # a slot that several keys have, so that they need a search
_SCRAMBLER = 0x61C8864680B583EB  # a large odd number, from the golden ratio


class BatchEncoder:
    """The rules, sorted by their pairs.

    A dict will not do: numpy cannot look many pairs up in one, and it takes far more memory.
    """

    def __init__(self, merges: "array[int]") -> None:
        """Take each merge's left, right and id. Its rank is its place."""
        lefts, rights, self._made = np.frombuffer(merges, np.int32).reshape(-1, 3).T
        keys = _key(lefts, rights)
        order = np.argsort(keys, kind="stable")
        # The lowest key of all stands first, so that every search ends on an entry.
        self._key_list = array("q", np.insert(keys[order], 0, -(2**63)).tobytes())
        self._keys = np.frombuffer(self._key_list, np.int64)
        self._ranks = np.insert(order, 0, _NO_RULE)
        # A hash table of places in `_keys`. It spares all but a few searches.
        self._bits = len(self._keys).bit_length() + 2
        slots = self._slot(self._keys)
        self._places = np.zeros(2**self._bits, np.int32)
        self._places[slots] = np.arange(len(slots))
        self._places[np.flatnonzero(np.bincount(slots) > 1)] = _SHARED

    def rank(self, pair: Pair) -> int | None:
        key = (pair[0] << 32) + pair[1]
        at = bisect_right(self._key_list, key) - 1
        return self._ranks.item(at) if self._key_list[at] == key else None

    def encode(self, words: Sequence[Sequence[int]]) -> list[list[int]]:
        """Turn each word's base symbols into its tokens. A word's work is its length squared."""
        tokens, word_starts = end_to_end(words)
        places = np.arange(len(tokens))
        before, after = places - 1, places + 1
        # The pair that begins at each place, as its rank and then its place: the least is the best.
        pairs = (self._rank(tokens, np.roll(tokens, -1)) << 32) | places
        # Last word first, or `reduceat` would also search what lies between two of them.
        spans = np.column_stack([word_starts[:-1], word_starts[1:] - 1])[::-1]
        while len(spans):
            best = np.minimum.reduceat(pairs, spans.ravel())[::2]
            has_rule = best < (_NO_RULE << 32)
            spans, best = spans.compress(has_rule, axis=0), best[has_rule]
            left, made = best & 0xFFFFFFFF, self._made[best >> 32]
            start, right = before[left], after[left]
            end = after[right]
            tokens[left], tokens[right], pairs[right] = made, CLOSED, _NO_RULE << 32
            after[left], before[end] = end, left
            pairs[start] = (self._rank(tokens[start], made) << 32) | start
            pairs[left] = (self._rank(made, tokens[end]) << 32) | left
        tokens = tokens[tokens != CLOSED]
        ids, walls = tokens.tolist(), np.flatnonzero(tokens == WALL).tolist()
        return [ids[wall + 1 : next_wall] for wall, next_wall in pairwise([-1, *walls])]

    def _rank(self, left: Ints, right: Ints) -> Longs:
        keys = _key(left, right)
        at = self._places.take(self._slot(keys))
        shared = np.flatnonzero(at == _SHARED)
        # Of a pair that is listed twice, the later rank counts.
        at[shared] = self._keys.searchsorted(keys[shared], side="right") - 1
        return np.where(self._keys.take(at) == keys, self._ranks.take(at), _NO_RULE)

    def _slot(self, keys: Longs) -> Longs:
        """Hash keys: multiply them, let the product overflow, and keep its top bits."""
        slots: Longs = ((keys * _SCRAMBLER) >> (64 - self._bits)) & (2**self._bits - 1)
        return slots


def _key(left: Ints, right: Ints) -> Longs:
    return (left.astype(np.int64) << 32) + right
