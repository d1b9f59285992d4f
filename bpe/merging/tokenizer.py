"""A BPE tokenizer of ours: base symbols and an ordered list of merges. All else follows."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Self

from bpe.errors import check_number
from bpe.merging.encoder import BPE, LONG_WORD
from bpe.merging.long_words import Encoder, encode_on_tapes
from bpe.merging.tape import Tape
from bpe.merging.vocabulary import Vocabulary, ending_words
from bpe.model import Merge, Pair
from bpe.settings import Settings
from bpe.text.alphabet import UNKNOWN, Alphabet, StartingSymbols
from bpe.tokenizer import TrainedTokenizer


class SpelledSize:
    """Adds up the bytes that all tokens spell, as merges are made, without spelling any."""

    def __init__(self, alphabet: StartingSymbols) -> None:
        self._sizes = list(map(len, alphabet.spellings))
        self.total = sum(self._sizes)

    def add(self, left: int, right: int) -> int:
        """Count the token that a pair makes, and return the new total."""
        self._sizes.append(self._sizes[left] + self._sizes[right])
        self.total += self._sizes[-1]
        return self.total


class TrainedBPE(BPE):
    """Ids go to the base symbols, and then to the merges in order."""

    alphabet: Alphabet

    def __init__(self, alphabet: Alphabet, merges: Iterable[Merge], marker: str) -> None:
        merges = tuple(merges)
        unknown = UNKNOWN if isinstance(alphabet.units, str) else None
        super().__init__(Vocabulary(alphabet.spellings, merges), alphabet, merges, unknown)
        self.marker = marker
        self.word_ends = ending_words(alphabet.word_ends, merges)

    @cached_property
    def rules(self) -> dict[Pair, int]:
        return {(merge.left, merge.right): merge.id for merge in self.merges}

    def first(self, merges: int) -> "TrainedBPE":
        return TrainedBPE(self.alphabet, self.merges[:merges], self.marker)

    def encode_words(self, words: list[str]) -> Iterable[list[int]]:
        long = [word for word in words if len(word) > LONG_WORD]
        if not long:
            return super().encode_words(words)
        of_long = encode_on_tapes(long, self.alphabet, self.rules)
        of_short = iter(super().encode_words([word for word in words if len(word) <= LONG_WORD]))
        return (next(of_long if len(word) > LONG_WORD else of_short) for word in words)


class BPETokenizer(TrainedTokenizer):
    """A `TrainedBPE` with its settings. The special tokens' ids follow the merges'."""

    model: TrainedBPE

    def __init__(self, settings: Settings, alphabet: Alphabet, merges: Iterable[Merge]) -> None:
        self.alphabet = alphabet
        super().__init__(TrainedBPE(alphabet, merges, settings.end_of_word), settings)

    def __repr__(self) -> str:
        return f"<BPE tokenizer: {len(self.alphabet)} base symbols, {len(self.merges)} merges>"

    @property
    def rules(self) -> dict[Pair, int]:
        """The token that each learned pair becomes."""
        return self.model.rules

    def first(self, merges: int) -> Self:
        """Return this tokenizer as it was after so many merges."""
        check_number("The number of merges", merges)
        if merges >= len(self.merges):
            return self
        return type(self)(self.settings, self.alphabet, self.merges[:merges])

    def encoder(self, word_counts: Mapping[str, int]) -> Encoder:
        return Encoder(Tape(word_counts, self.alphabet), self.rules)

    def symbols(self, token: int) -> list[int]:
        """Return the base symbols that a token is made of."""
        symbols, stack = [], [token]
        while stack:
            if merge := self.merge_for(stack[-1]):
                stack[-1:] = merge.right, merge.left
            else:
                symbols.append(stack.pop())
        return symbols
