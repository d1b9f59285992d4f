"""A BPE tokenizer: base symbols and an ordered list of merges. All else follows from those."""

import io
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from bpe.alphabet import UNKNOWN, UNKNOWN_SPELLING, Alphabet
from bpe.blocks import cut_long_words, in_blocks
from bpe.encoder import Encoder
from bpe.errors import unknown_id
from bpe.settings import Settings
from bpe.split import PATTERNS, split_words
from bpe.tape import Tape


class Merge(NamedTuple):
    """The rule `left + right -> id`, and how often the pair occurred when it was learned."""

    left: int
    right: int
    id: int
    count: int | None  # type: ignore[assignment]  # hides tuple.count, which nobody needs here


class BPETokenizer:
    def __init__(self, settings: Settings, alphabet: Alphabet, merges: Iterable[Merge]) -> None:
        self.settings = settings
        self.alphabet = alphabet
        self.merges = tuple(merges)
        self.unknown_id = UNKNOWN if settings.base == "chars" else None

    def __repr__(self) -> str:
        return f"<BPE tokenizer: {len(self.alphabet)} base symbols, {len(self.merges)} merges>"

    @property
    def vocab_size(self) -> int:
        return len(self.alphabet) + len(self.merges)

    @property
    def pattern(self) -> str:
        """The regular expression that splits text into words."""
        return PATTERNS[self.settings.split]

    @cached_property
    def rules(self) -> dict[tuple[int, int], int]:
        """The token that each learned pair becomes."""
        return {(merge.left, merge.right): merge.id for merge in self.merges}

    def merge_for(self, token: int) -> Merge | None:
        """The merge that made a token, or None for a base symbol."""
        index = token - len(self.alphabet)
        return self.merges[index] if index >= 0 else None

    def first(self, merges: int) -> "BPETokenizer":
        """This tokenizer as it was after so many merges."""
        if merges >= len(self.merges):
            return self
        return BPETokenizer(self.settings, self.alphabet, self.merges[:merges])

    # Encoding

    def encode(self, text: str) -> list[int]:
        """Apply the merges in the order in which they were learned, never by longest match."""
        words = cut_long_words(split_words(text, self.settings), self)
        encoded: dict[str, list[int]] = {}
        for block in in_blocks(dict.fromkeys(words)):  # each distinct word once
            tape = self.encoder(dict.fromkeys(block, 1)).run()
            encoded.update(zip(block, tape.words(), strict=True))
        return list(chain.from_iterable(map(encoded.__getitem__, words)))

    def encoder(self, word_counts: Mapping[str, int]) -> Encoder:
        return Encoder(Tape(word_counts, self.alphabet), self.rules)

    # Decoding

    def decode(self, ids: Iterable[int]) -> str:
        """The text of `ids`, with U+FFFD for any part of a character."""
        return self.decode_bytes(ids).decode(errors="replace")

    def decode_bytes(self, ids: Iterable[int]) -> bytes:
        ids = list(ids)
        spelled = {token: self._spell(token, marker=b" ") for token in set(ids)}
        buffer = io.BytesIO()  # `bytes.join` would need 80 bytes of scratch space for each id
        buffer.writelines(map(spelled.__getitem__, ids))
        text = buffer.getvalue()
        # A marker is the space *between* words, so the last one is nothing.
        return text[:-1] if ids and self.symbols(ids[-1])[-1] == self.alphabet.marker_id else text

    def token_bytes(self, id: int) -> bytes:
        """A token's UTF-8 bytes. An end-of-word marker is spelled as typed."""
        return self._spell(id, marker=self.settings.end_of_word.encode())

    def _spell(self, token: int, marker: bytes) -> bytes:
        if token == self.unknown_id:
            return UNKNOWN_SPELLING
        spellings, marker_id = self.alphabet.spellings, self.alphabet.marker_id
        return b"".join(
            marker if symbol == marker_id else spellings[symbol] for symbol in self.symbols(token)
        )

    def symbols(self, token: int) -> list[int]:
        """Undo a token's merges, with a stack: a token can be thousands of merges deep."""
        if token != self.unknown_id and token not in range(self.vocab_size):
            raise unknown_id(token, f"0 to {self.vocab_size - 1}" if self.vocab_size else "none")
        base, merges = len(self.alphabet), self.merges
        symbols, stack = [], [int(token)]
        while stack:
            token = stack.pop()
            while token >= base:
                token, right, _, _ = merges[token - base]
                stack.append(right)
            symbols.append(token)
        return symbols

    def spell_all(self) -> list[bytes]:
        """`token_bytes` of every id. Where a long text repeats, this can be very large."""
        spellings = list(self.alphabet.spellings)
        for merge in self.merges:
            spellings.append(spellings[merge.left] + spellings[merge.right])
        return spellings

    # Saving. The formats are built on this class, so they are imported late.

    def to_json(self) -> str:
        """Our saved form, which `bpe.load` reads."""
        from bpe.formats.saved import to_json

        return to_json(self)

    def to_huggingface(self) -> str:
        """A `tokenizer.json` for the `tokenizers` library."""
        from bpe.formats.export import to_huggingface

        return to_huggingface(self)

    def to_tiktoken(self) -> str:
        """A rank file for tiktoken, to be used with `pattern`."""
        from bpe.formats.export import to_tiktoken

        return to_tiktoken(self)
