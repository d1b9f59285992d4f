"""Applying merges: of the rules that fit, the one with the lowest rank fires first."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise
from typing import TYPE_CHECKING, ClassVar, Protocol

from bpe.merging.tape import Tape
from bpe.model import Merge, Occurrences, Pair, Piece
from bpe.text.alphabet import CLOSED

if TYPE_CHECKING:
    from bpe.merging.batch import Batch


class BaseSymbols(Protocol):
    """An alphabet. A published one may lack some bytes, or fall back on them."""

    def encode(self, word: str) -> Sequence[int]: ...
    def spans(self, word: str) -> list[tuple[int, int]]: ...


class BPE:
    """A merge's rank is its place in `merges`. An id says nothing about it."""

    algorithm: ClassVar[str] = "BPE"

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

    @property
    def merges(self) -> Sequence[Merge]:
        return self._merges

    @cached_property
    def _ranks(self) -> dict[Pair, int]:
        return {(merge.left, merge.right): rank for rank, merge in enumerate(self.merges)}

    @cached_property
    def made(self) -> Sequence[int]:
        """The token that each merge makes, by rank."""
        return [merge.id for merge in self.merges]

    @cached_property
    def _first_ranks(self) -> "array[int]":
        ranks = array("i", [-1]) * len(self.vocabulary)
        for rank in reversed(range(len(self.made))):
            ranks[self.made[rank]] = rank
        return ranks

    @cached_property
    def batch(self) -> "Batch | None":
        from bpe.merging.batch import Batch  # numpy is slow to import

        return Batch(self.merges)

    def rank(self, left: int, right: int) -> int | None:
        return self._ranks.get((left, right))

    def merge_for(self, token: int) -> Merge | None:
        """Return the first merge that makes a token. A published file may have several."""
        rank = self._first_ranks[token] if 0 <= token < len(self.vocabulary) else -1
        return self.merges[rank] if rank >= 0 else None

    def whole_token(self, word: str) -> int | None:
        """Return the token of a word that this model takes as it is, without trying any merge."""
        return self.whole_words.get(word)

    def is_whole(self, word: str) -> bool:
        return self.whole_token(word) is not None

    def first(self, merges: int) -> "BPE":
        """Return this model with only its first merges."""
        return BPE(self.vocabulary, self.alphabet, self.merges[:merges], self.unknown_id)

    def encode_word(self, word: str) -> list[int]:
        if (whole := self.whole_token(word)) is not None:
            return [whole]
        return [token for token in self._merged(word) if token != CLOSED]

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
        return join(list(self.alphabet.encode(word)), self._ranks.get, self.made.__getitem__)

    def _merged(self, word: str) -> list[int]:
        tokens = list(self.alphabet.encode(word))
        for _ in join(tokens, self._ranks.get, self.made.__getitem__):
            pass
        return tokens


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


class Encoder:
    """The same for a whole text at once, a rule at a time. It needs merges as training makes
    them: each gives a new token, with the next id.
    """

    def __init__(self, tape: Tape, rules: Mapping[Pair, int]) -> None:
        self.tape = tape
        self._rules = rules
        # A heap of the pairs that have a rule.
        self.waiting: list[tuple[int, Occurrences]] = []
        self._add(tape.pairs())

    def steps(self) -> Iterator[tuple[int, Sequence[int]]]:
        """Fire each rule in turn, and yield the token that it made and the gaps that it closed."""
        while self.waiting:
            token, (left, right, gaps, _) = heappop(self.waiting)
            closed, made = self.tape.merge(left, right, gaps, token)
            if closed:  # or else earlier rules have taken every occurrence apart
                self._add(made)
                yield token, closed

    def run(self) -> Tape:
        for _ in self.steps():
            pass
        return self.tape

    def _add(self, pairs: Iterable[Occurrences]) -> None:
        rule_for = self._rules.get
        for pair in pairs:
            if token := rule_for(pair[:2]):
                heappush(self.waiting, (token, pair))
