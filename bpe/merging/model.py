"""The BPE model: of the merges that fit a word, the one with the lowest rank is applied first.

`join` does that for one word, and is the one to read. The other encoders give the same ids, and
exist only for speed. `BPE.encode_words` gets a text's distinct words, and chooses among them:

- `BatchEncoder` takes the words of up to `LONG_WORD` characters, if there are `MANY_WORDS` of them.
  numpy merges them all side by side, but its work grows with the square of a word's length.
- `encode_on_tapes` takes the longer words, such as a whole text that was not split. It applies one
  merge at a time to all of them, so it works only if each merge makes the next id, as in training.
- `join` takes what is left: the words of a short text, and a published model's long words.

Two models choose for themselves. `RankedBPE`, of a rank file, hands its words to tiktoken, and
`ExtendedBPE` asks its old model first and then applies the new merges with `encode_on_tapes`.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise
from typing import TYPE_CHECKING, ClassVar, Protocol

from bpe.distinct_words import in_chunks
from bpe.merging.tape_encoder import encode_on_tapes
from bpe.merging.vocabulary import Vocabulary, ending_words
from bpe.model import Merge, Model, Pair, Piece
from bpe.sequences import Triples, numbers_of
from bpe.text.alphabet import CLOSED, UNKNOWN, Alphabet

if TYPE_CHECKING:
    from bpe.merging.batch_encoder import BatchEncoder

LONG_WORD = 100  # characters
MANY_WORDS = 50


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
        encoded = self._encode_long([word for word in words if len(word) > LONG_WORD])
        if len(short) >= MANY_WORDS:
            for chunk in in_chunks(sorted(short, key=len)):
                symbols = [self.alphabet.encode(word) for word in chunk]
                encoded.update(zip(chunk, self._batch.encode(symbols), strict=True))
        return (encoded.get(word) or self.encode_word(word) for word in words)

    def _encode_long(self, words: list[str]) -> dict[str, list[int]]:
        """Encode these words in a faster way than `join`, if this model has one."""
        return {}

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

    @cached_property
    def rules(self) -> dict[Pair, int]:
        """The token that each pair becomes."""
        return {(merge.left, merge.right): merge.id for merge in self.merges}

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
        kept = Triples(numbers_of(self.merges)[: 3 * merges], Merge)
        shorter = BPE(self.vocabulary, self.alphabet, kept, self.unknown_id)
        shorter.is_cut_short, shorter.prefix = True, self.prefix
        return shorter

    @cached_property
    def _batch(self) -> "BatchEncoder":
        from bpe.merging.batch_encoder import BatchEncoder  # numpy is slow to import

        return BatchEncoder(numbers_of(self.merges))

    def _merged(self, word: str) -> list[int]:
        tokens = list(self.alphabet.encode(word))
        for _ in self._join(tokens):
            pass
        return tokens

    def _join(self, tokens: list[int]) -> Iterator[tuple[int, int]]:
        return join(tokens, self._batch.rank, self.made.__getitem__)


class TrainedBPE(BPE):
    """Ids go to the base symbols, and then to the merges in order."""

    alphabet: Alphabet

    def __init__(self, alphabet: Alphabet, merges: Iterable[Merge], marker: str) -> None:
        merges = tuple(merges)
        unknown = UNKNOWN if isinstance(alphabet.units, str) else None
        super().__init__(Vocabulary(alphabet.spellings, merges), alphabet, merges, unknown)
        self.marker = marker
        self.word_ends = ending_words(alphabet.word_ends, merges)

    def first(self, merges: int) -> "TrainedBPE":
        return TrainedBPE(self.alphabet, self.merges[:merges], self.marker)

    def _encode_long(self, words: list[str]) -> dict[str, list[int]]:
        return encode_on_tapes(words, self.alphabet, self.rules) if words else {}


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
