"""Applying merges: of the rules that fit, the one with the lowest rank fires first."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise
from typing import TYPE_CHECKING, Protocol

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
        self.merges = merges
        self.unknown_id = unknown_id
        self.whole_words = whole_words or {}

    @cached_property
    def _ranks(self) -> dict[Pair, int]:
        return {(merge.left, merge.right): rank for rank, merge in enumerate(self.merges)}

    @cached_property
    def _made(self) -> list[int]:
        return [merge.id for merge in self.merges]

    @cached_property
    def batch(self) -> "Batch":
        from bpe.merging.batch import Batch  # numpy is slow to import

        return Batch(self.merges)

    def rank(self, left: int, right: int) -> int | None:
        return self._ranks.get((left, right))

    def is_whole(self, word: str) -> bool:
        """Some models take a word that is in the vocabulary as it is, and try no merge."""
        return word in self.whole_words

    def encode_word(self, word: str) -> list[int]:
        if self.is_whole(word):
            return [self.whole_words[word]]
        return [token for token in self._merged(word) if token != CLOSED]

    def cut(self, word: str) -> list[Piece]:
        if self.is_whole(word):
            return [Piece(0, len(word.encode()), self.whole_words[word])]
        pieces: list[Piece] = []
        for (start, end), token in zip(self.alphabet.spans(word), self._merged(word), strict=True):
            if token == CLOSED:
                start, _, token = pieces.pop()
            pieces.append(Piece(start, end, token))
        return pieces

    def steps(self, word: str) -> Iterator[tuple[int, int]]:
        """The rank of each join in turn, and the gap that it closes: gap g is before symbol g."""
        return join(list(self.alphabet.encode(word)), self._ranks.get, self._made.__getitem__)

    def _merged(self, word: str) -> list[int]:
        tokens = list(self.alphabet.encode(word))
        for _ in join(tokens, self._ranks.get, self._made.__getitem__):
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
        """Fire each rule in turn. Yields the token that it made and the gaps that it closed."""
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
