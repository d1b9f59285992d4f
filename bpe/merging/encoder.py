"""Applying merges: of the rules that fit, the one with the lowest rank fires first."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise
from typing import TYPE_CHECKING, ClassVar, Protocol

from bpe.distinct_words import in_chunks
from bpe.model import Merge, Model, Pair, Piece
from bpe.sequences import PackedMerges
from bpe.text.alphabet import CLOSED

if TYPE_CHECKING:
    from bpe.merging.batch import Batch

LONG_WORD = 100  # characters
MANY_WORDS = 50  # from here on, they are faster in a batch


class BaseSymbols(Protocol):
    """An alphabet. A published one may lack some bytes, or fall back on them."""

    def encode(self, word: str) -> Sequence[int]: ...
    def spans(self, word: str) -> list[tuple[int, int]]: ...


class BPE(Model):
    """A merge's rank is its place in `merges`. An id says nothing about it."""

    algorithm: ClassVar[str] = "BPE"
    applies_merges: ClassVar[bool] = True

    def __init__(
        self,
        vocabulary: Sequence[bytes],
        alphabet: BaseSymbols,
        merges: Sequence[Merge],
        unknown_id: int | None = None,
        whole_words: Mapping[str, int] | None = None,
    ) -> None:
        self.vocabulary = vocabulary
        self.alphabet = alphabet
        self._merges = merges
        self.unknown_id = unknown_id
        self.whole_words = whole_words or {}
        self.takes_whole_words = bool(whole_words)  # as a tokenizer.json's ignore_merges says

    def encode_word(self, word: str) -> list[int]:
        if (whole := self.whole_token(word)) is not None:
            return [whole]
        return [token for token in self._merged(word) if token != CLOSED]

    def encode_words(self, words: list[str]) -> Iterable[list[int]]:
        short = [word for word in words if len(word) <= LONG_WORD and not self.is_whole(word)]
        encoded: dict[str, list[int]] = {}
        if len(short) >= MANY_WORDS:
            for chunk in in_chunks(sorted(short, key=len)):
                symbols = [self.alphabet.encode(word) for word in chunk]
                encoded.update(zip(chunk, self._batch.encode(symbols), strict=True))
        return (encoded.get(word) or self.encode_word(word) for word in words)

    def cut(self, word: str) -> list[Piece]:
        if (whole := self.whole_token(word)) is not None:
            return [Piece(0, len(word.encode()), whole)]
        pieces: list[Piece] = []
        for (start, end), token in zip(self.alphabet.spans(word), self._merged(word), strict=True):
            if token == CLOSED:
                start, _, token = pieces.pop()
            pieces.append(Piece(start, end, token))
        return pieces

    def steps(self, word: str) -> Iterator[tuple[int, int]]:
        """Return each join's rank and the gap that it closes. Gap g is before symbol g."""
        return self._join(list(self.alphabet.encode(word)))

    def rank(self, left: int, right: int) -> int | None:
        return self._batch.rank((left, right))

    def whole_token(self, word: str) -> int | None:
        """Return the token of a word that this model takes as it is, without trying any merge."""
        return self.whole_words.get(word)

    def needs_lookup(self, word: str) -> bool:
        """Tell whether a word is a token that its own merges would not build."""
        whole = self.whole_token(word)
        return whole is not None and [whole] != [t for t in self._merged(word) if t != CLOSED]

    def is_whole(self, word: str) -> bool:
        return self.whole_token(word) is not None

    def first(self, merges: int) -> "BPE":
        kept = PackedMerges(PackedMerges.of(self.merges).numbers[: 3 * merges])
        shorter = BPE(self.vocabulary, self.alphabet, kept, self.unknown_id)
        shorter.is_cut_short = True
        return shorter

    @cached_property
    def _batch(self) -> "Batch":
        from bpe.merging.batch import Batch  # numpy is slow to import

        return Batch(PackedMerges.of(self.merges).numbers)

    def _merged(self, word: str) -> list[int]:
        tokens = list(self.alphabet.encode(word))
        for _ in self._join(tokens):
            pass
        return tokens

    def _join(self, tokens: list[int]) -> Iterator[tuple[int, int]]:
        return join(tokens, self._batch.rank, self.made.__getitem__)


def join(
    tokens: list[int], rank_of: Callable[[Pair], int | None], made_by: Callable[[int], int]
) -> Iterator[tuple[int, int]]:
    """Merge in place. A token stays where its first symbol was, and its other places are CLOSED."""
    size = len(tokens)
    before, after = array("i", range(-1, size)), array("i", range(1, size + 1))
    ranks = enumerate(map(rank_of, pairwise(tokens)), start=1)
    waiting = sorted([(rank, gap) for gap, rank in ranks if rank is not None])
    while waiting:
        rank, gap = heappop(waiting)
        start, end = before[gap], after[gap]
        if rank_of((tokens[start], tokens[gap])) != rank:
            continue  # a half was taken meanwhile
        tokens[start], tokens[gap] = made_by(rank), CLOSED
        after[start], before[end] = end, start
        yield rank, gap
        for gap in start, end:
            if 0 < gap < size and (new := rank_of((tokens[before[gap]], tokens[gap]))) is not None:
                heappush(waiting, (new, gap))
