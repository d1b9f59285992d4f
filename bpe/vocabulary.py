"""The table from id to bytes that an alphabet and its merges define."""

from collections.abc import Iterator, Sequence
from typing import overload

from bpe.alphabet import Alphabet
from bpe.model import Merge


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
