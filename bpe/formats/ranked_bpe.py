"""The BPE model of a rank file, which lists no merges: any two neighbours that spell a token join.

Wherever a token forms, its bytes merge as they would alone. So the last join of those bytes is the
one merge that can ever make it. Deriving that for 200,000 tokens takes seconds, and encoding does
not need it, so it is done only for the merges that somebody asks for.
"""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise
from typing import Any

from bpe.errors import InputError
from bpe.merging.model import BPE, join
from bpe.model import Merge, Pair
from bpe.sequences import OnDemand, Packed
from bpe.text.alphabet import CLOSED

MANY_CHARACTERS = 30_000  # from here on, merging them ourselves repays making a dict of the tokens


class Ranks:
    """The id of each token, kept by tiktoken alone. It merges a word far faster than Python can."""

    def __init__(self, ids: Mapping[bytes, int]) -> None:
        from tiktoken import Encoding

        given = dict(ids)
        self._encoding = Encoding("ranks", pat_str=".", mergeable_ranks=given, special_tokens={})
        self._size = 200 * len(given) + 3 * sum(map(len, given))  # measured on OpenAI's files
        given.clear()  # tiktoken has made its own tables, and would keep this dict beside them

    def __sizeof__(self) -> int:
        return self._size

    def __reduce__(self) -> tuple[Any, ...]:
        return Ranks, ({each: self.get(each, 0) for each in self._encoding.token_byte_values()},)

    def get(self, spelling: bytes, default: int) -> int:
        try:
            return self._encoding.encode_single_token(spelling)
        except KeyError:
            return default

    def encode_word(self, word: str) -> list[int]:
        return self._encoding._encode_single_piece(word.encode())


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
        super().__init__(Packed(vocabulary, b""), RankedBytes(ids), ())
        self._ranks, self._is_complete = Ranks(ids), is_complete
        self._id_of: Callable[[bytes, int], int] = self._ranks.get
        self._end = len(vocabulary)  # no token from this one on is made
        self.takes_whole_words = True

    @cached_property
    def made(self) -> Sequence[int]:
        longer = (token for token, spelling in enumerate(self.vocabulary) if len(spelling) > 1)
        if self._is_complete:
            return array("i", longer)
        return array("i", filter(self._unpacked().merge_for, longer))

    @property
    def merges(self) -> Sequence[Merge]:
        return _Merges(self)

    def encode_words(self, words: list[str]) -> Iterable[list[int]]:
        if not self.is_cut_short:
            return map(self._ranks.encode_word, words)
        model = self._unpacked() if sum(map(len, words)) > MANY_CHARACTERS else self
        return map(model.encode_word, words)

    def rank(self, left: int, right: int) -> int | None:
        token = self._joined((left, right))
        merge = None if token is None else self.merge_for(token)
        return bisect_left(self.made, merge.id) if merge and merge[:2] == (left, right) else None

    def merge_for(self, token: int) -> Merge | None:
        spelling = self.vocabulary[token] if 0 <= token < self._end else b""
        for made, gap in self._join(self.alphabet.encode(spelling)):
            if made == token:
                left, right = self._id_of(spelling[:gap], 0), self._id_of(spelling[gap:], 0)
                return Merge(left, right, token, None)
        return None

    def all_merges(self) -> Iterator[Merge]:
        """Derive every merge, in order.

        In OpenAI's files a token comes after its halves. So the merges found so far tell which of
        its cuts can fire, which is several times faster than merging its bytes.
        """
        model = self._unpacked()
        if not self._is_complete:
            yield from filter(None, map(model.merge_for, self.made))
            return
        rules: dict[Pair, int] = {}
        halves: dict[int, Pair] = {}
        id_of = model._id_of
        for token in self.made:
            spelling = model.vocabulary[token]
            for gap in range(len(spelling) - 1, 0, -1):
                if (
                    (left := id_of(spelling[:gap], token)) < token
                    and (right := id_of(spelling[gap:], token)) < token
                    and can_fire(left, right, token, rules, halves)
                ):
                    pair = halves[token] = left, right
                    rules[pair] = token
                    yield Merge(left, right, token, None)
                    break

    def whole_token(self, word: str) -> int | None:
        token = self._id_of(word.encode(), -1)
        return token if token >= 0 and self.takes_whole_words else None

    def first(self, merges: int) -> "RankedBPE":
        shorter = copy(self)
        shorter._end, shorter.made = self.made[merges], self.made[:merges]
        shorter.is_cut_short, shorter.takes_whole_words = True, False
        return shorter

    def _unpacked(self) -> "RankedBPE":
        """Return a copy for long work. It looks tokens up faster, and takes 130 bytes for each."""
        model = copy(self)
        model.vocabulary = list(self.vocabulary)
        model._id_of = {each: token for token, each in enumerate(model.vocabulary) if each}.get
        return model

    def steps(self, word: str) -> Iterator[tuple[int, int]]:
        return ((bisect_left(self.made, token), gap) for token, gap in super().steps(word))

    def _join(self, tokens: list[int]) -> Iterator[tuple[int, int]]:
        return join(tokens, self._joined, made_by=int)

    def _joined(self, pair: Pair) -> int | None:
        """Return the token that two neighbours spell, which is also its rank."""
        if CLOSED in pair or max(pair) >= len(self.vocabulary):
            return None
        token = self._id_of(self.vocabulary[pair[0]] + self.vocabulary[pair[1]], self._end)
        return token if token < self._end else None


def can_fire(
    left: int, right: int, token: int, rules: Mapping[Pair, int], halves: Mapping[int, Pair]
) -> bool:
    """Tell whether the halves of a merge ever meet, where ids are in the order of the merges.

    After `b + c`, the rule `ab + c` never finds an `ab`.
    Training gives only merges that can fire, and the exports are exact only for those. Undo the
    halves, youngest first, and look for an earlier rule that would have joined across their border.
    """
    deadline = token
    while rules.get((left, right), deadline) >= deadline:
        if left > right and left in halves:
            left, deadline = halves[left][1], left
        elif right in halves:
            # Merging runs left to right, so at the border this very rule would come first.
            right, deadline = halves[right][0], right + 1
        else:
            return True
    return False


class _Merges(OnDemand[Merge]):
    """Derives each merge when it is looked at."""

    def __init__(self, model: RankedBPE) -> None:
        self._model = model

    def __len__(self) -> int:
        return len(self._model.made)

    def __iter__(self) -> Iterator[Merge]:
        return self._model.all_merges()

    def _item(self, index: int) -> Merge:
        merge = self._model.merge_for(self._model.made[index])
        assert merge
        return merge
