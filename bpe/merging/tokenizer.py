"""A BPE tokenizer of ours: base symbols and an ordered list of merges. All else follows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Self, overload

from bpe.merging.encoder import BPE, Encoder
from bpe.merging.many_words import encode_on_tapes
from bpe.merging.tape import Tape
from bpe.model import Merge, Pair
from bpe.settings import Settings
from bpe.text.alphabet import UNKNOWN, Alphabet
from bpe.tokenizer import TrainedTokenizer


class Vocabulary(Sequence[bytes]):
    """Spells a token only when asked: where a long text repeats, all of them take gigabytes."""

    def __init__(self, alphabet: Alphabet, merges: Sequence[Merge]) -> None:
        self._spellings = alphabet.spellings
        self._merges = merges

    def __len__(self) -> int:
        return len(self._spellings) + len(self._merges)

    @overload
    def __getitem__(self, token: int) -> bytes: ...
    @overload
    def __getitem__(self, token: slice) -> list[bytes]: ...
    def __getitem__(self, token: int | slice) -> bytes | list[bytes]:
        if isinstance(token, slice):
            return list(self)[token]
        return b"".join(map(self._spellings.__getitem__, self.symbols(token)))

    def __iter__(self) -> Iterator[bytes]:
        spellings = list(self._spellings)
        for merge in self._merges:
            spellings.append(spellings[merge.left] + spellings[merge.right])
        return iter(spellings)

    def symbols(self, token: int) -> list[int]:
        """Undo a token's merges, with a stack: a token can be thousands of merges deep."""
        base, merges = len(self._spellings), self._merges
        symbols, stack = [], [token]
        while stack:
            token = stack.pop()
            while token >= base:
                token, right, _, _ = merges[token - base]
                stack.append(right)
            symbols.append(token)
        return symbols


class SpelledSize:
    """Adds up the bytes that all tokens spell, as merges are made, without spelling any."""

    def __init__(self, alphabet: Alphabet) -> None:
        self._sizes = list(map(len, alphabet.spellings))
        self.total = sum(self._sizes)

    def add(self, left: int, right: int) -> int:
        """Count the token that a pair makes, and return the new total."""
        self._sizes.append(self._sizes[left] + self._sizes[right])
        self.total += self._sizes[-1]
        return self.total


class BPETokenizer(TrainedTokenizer):
    """Ids go to the base symbols, then to the merges in order, then to the special tokens."""

    model: BPE

    def __init__(self, settings: Settings, alphabet: Alphabet, merges: Iterable[Merge]) -> None:
        self.alphabet = alphabet
        merges = tuple(merges)
        self._vocabulary = Vocabulary(alphabet, merges)
        unknown = UNKNOWN if settings.base == "chars" else None
        super().__init__(BPE(self._vocabulary, alphabet, merges, unknown), settings)

    def __repr__(self) -> str:
        return f"<BPE tokenizer: {len(self.alphabet)} base symbols, {len(self.merges)} merges>"

    @cached_property
    def rules(self) -> dict[Pair, int]:
        """The token that each learned pair becomes."""
        return {(merge.left, merge.right): merge.id for merge in self.merges}

    def merge_for(self, token: int) -> Merge | None:
        """Return the merge that made a token, if one did."""
        rank = token - len(self.alphabet)
        return self.merges[rank] if 0 <= rank < len(self.merges) else None

    def symbols(self, token: int) -> list[int]:
        """Return the base symbols that a token is made of."""
        return self._vocabulary.symbols(int(token)) if self.merge_for(token) else [token]

    def ends_word(self, token: int) -> bool:
        """Tell whether a token holds the end-of-word marker."""
        return bool(self.alphabet.word_ends) and self.symbols(token)[-1] in self.alphabet.word_ends

    def first(self, merges: int) -> Self:
        """Return this tokenizer as it was after so many merges."""
        if merges >= len(self.merges):
            return self
        return type(self)(self.settings, self.alphabet, self.merges[:merges])

    def spell_all(self) -> list[bytes]:
        """Return `token_bytes` of every id. Where a long text repeats, this can be very large."""
        return [*self._vocabulary, *map(str.encode, self.settings.special_tokens)]

    def encoder(self, word_counts: Mapping[str, int]) -> Encoder:
        return Encoder(Tape(word_counts, self.alphabet), self.rules)

    def _encode_others(self, words: list[str]) -> Iterator[list[int]]:
        return encode_on_tapes(words, self.alphabet, self.rules)

    def decode_bytes(self, ids: Iterable[int]) -> bytes:
        ids = list(ids)
        text = super().decode_bytes(ids)
        # A marker is the space *between* words, so the last one is nothing.
        return text[:-1] if ids and self.ends_word(int(ids[-1])) else text

    def _as_text(self, token: int) -> bytes:
        spelling, marker = self.token_bytes(token), self.settings.end_of_word.encode()
        return spelling.removesuffix(marker) + b" " if self.ends_word(int(token)) else spelling
