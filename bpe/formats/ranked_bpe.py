"""The BPE model of a rank file, which lists no merges: any two neighbours that spell a token join.

Wherever a token forms, its bytes merge as they would alone. So the last join of those bytes is the
one merge that can ever make it. Deriving that for 200,000 tokens takes seconds, and encoding does
not need it, so it is done only for the merges that somebody asks for.
"""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise
from typing import overload

from bpe.errors import InputError
from bpe.merging.encoder import BPE, join
from bpe.model import Merge, Pair
from bpe.text.alphabet import CLOSED


class RankedBytes:
    """The 256 bytes, with whichever ids the file gives them."""

    def __init__(self, ids: Mapping[bytes, int]) -> None:
        try:
            self._ids = [ids[bytes([byte])] for byte in range(256)]
        except KeyError as error:
            raise InputError(
                f"This rank file lacks the byte {error.args[0].hex().upper()}, and needs all 256."
            ) from None

    def encode(self, word: str | bytes) -> list[int]:
        return list(map(self._ids.__getitem__, word.encode() if isinstance(word, str) else word))

    def spans(self, word: str) -> list[tuple[int, int]]:
        return list(pairwise(range(len(word.encode()) + 1)))


class RankedBPE(BPE):
    """`is_complete` says that every token is known to have a merge, as in OpenAI's files."""

    alphabet: RankedBytes

    def __init__(self, ids: Mapping[bytes, int], is_complete: bool = False) -> None:
        vocabulary = [b""] * (max(ids.values()) + 1)
        for spelling, token in ids.items():
            vocabulary[token] = spelling
        super().__init__(vocabulary, RankedBytes(ids), ())
        self._ids, self._is_complete = ids, is_complete
        self._end = len(vocabulary)  # no token from this one on is made

    @cached_property
    def made(self) -> Sequence[int]:
        longer = (token for token, spelling in enumerate(self.vocabulary) if len(spelling) > 1)
        return array("i", longer if self._is_complete else filter(self.merge_for, longer))

    @property
    def merges(self) -> Sequence[Merge]:
        return _Merges(self)

    @cached_property
    def batch(self) -> None:
        """There is none, since it would need every merge."""

    def rank(self, left: int, right: int) -> int | None:
        token = self._joined((left, right))
        merge = None if token is None else self.merge_for(token)
        return bisect_left(self.made, merge.id) if merge and merge[:2] == (left, right) else None

    def merge_for(self, token: int) -> Merge | None:
        spelling = self.vocabulary[token] if 0 <= token < self._end else b""
        for made, gap in join(self.alphabet.encode(spelling), self._joined, made_by=int):
            if made == token:
                return Merge(self._ids[spelling[:gap]], self._ids[spelling[gap:]], token, None)
        return None

    def whole_token(self, word: str) -> int | None:
        return self._ids.get(word.encode()) if self._end == len(self.vocabulary) else None

    def first(self, merges: int) -> "RankedBPE":
        shorter = copy(self)
        shorter._end, shorter.made = self.made[merges], self.made[:merges]
        return shorter

    def steps(self, word: str) -> Iterator[tuple[int, int]]:
        joins = join(self.alphabet.encode(word), self._joined, made_by=int)
        return ((bisect_left(self.made, token), gap) for token, gap in joins)

    def _merged(self, word: str) -> list[int]:
        tokens = self.alphabet.encode(word)
        for _ in join(tokens, self._joined, made_by=int):
            pass
        return tokens

    def _joined(self, pair: Pair) -> int | None:
        """Return the token that two neighbours spell, which is also its rank."""
        if CLOSED in pair or max(pair) >= len(self.vocabulary):
            return None
        token = self._ids.get(self.vocabulary[pair[0]] + self.vocabulary[pair[1]], self._end)
        return token if token < self._end else None


class _Merges(Sequence[Merge]):
    """Derives each merge when it is looked at."""

    def __init__(self, model: RankedBPE) -> None:
        self._model = model

    def __len__(self) -> int:
        return len(self._model.made)

    @overload
    def __getitem__(self, rank: int) -> Merge: ...
    @overload
    def __getitem__(self, rank: slice) -> list[Merge]: ...
    def __getitem__(self, rank: int | slice) -> Merge | list[Merge]:
        if isinstance(rank, slice):
            return [self[each] for each in range(len(self))[rank]]
        merge = self._model.merge_for(self._model.made[rank])
        assert merge
        return merge

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)
