"""The base symbols: the vocabulary before any merge."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Protocol

from bpe.settings import Settings

UNKNOWN = -1
UNKNOWN_SPELLING = b"<unk>"
WALL = -2  # stands between two words, and pairs with nothing
CLOSED = -3  # stands where a symbol was, which is now inside the token before it


class Symbols(Protocol):
    """What merging starts from: bytes, characters, or the tokens of a finished tokenizer."""

    def encode(self, word: str) -> Sequence[int]: ...


class StartingSymbols(Symbols, Protocol):
    @property
    def spellings(self) -> Sequence[bytes]:
        """The spelling of each id. The first merge makes the next one."""


class Alphabet:
    """Ids for bytes or characters. After them comes the end-of-word marker, if there is one:
    as a symbol of its own, or joined to each of them in turn.
    """

    def __init__(self, units: bytes | str, marker: str = "", joined_marker: bool = False) -> None:
        self.units = units
        self.spellings = [
            unit.encode() if isinstance(unit, str) else bytes([unit]) for unit in units
        ]
        self.marker_id = len(units) if marker and not joined_marker else None
        if marker:
            before_marker = self.spellings if joined_marker else [b""]
            self.spellings += [each + marker.encode() for each in before_marker]
        self.word_ends = range(len(units), len(self.spellings))
        self._character_ids = {unit: index for index, unit in enumerate(units)}
        self._byte_ids = (
            bytes.maketrans(units, bytes(range(256))) if isinstance(units, bytes) else None
        )

    @classmethod
    def for_words(cls, words: Iterable[str], settings: Settings) -> "Alphabet":
        in_bytes = settings.base == "bytes"
        units = bytes(range(256)) if in_bytes else "".join(sorted(set("".join(words))))
        return cls(units, settings.end_of_word, settings.joined_marker)

    def __len__(self) -> int:
        return len(self.spellings)

    def encode(self, word: str) -> Sequence[int]:
        """Return the base symbols of one word.

        >>> Alphabet("low", marker="_").encode("owl!")
        [1, 2, 0, -1, 3]
        >>> Alphabet("low", marker="_", joined_marker=True).encode("owl")
        [1, 2, 3]
        """
        symbols: Sequence[int]
        if self._byte_ids:
            symbols = word.encode().translate(self._byte_ids)
        else:
            symbols = [self._character_ids.get(character, UNKNOWN) for character in word]
        if self.marker_id is not None:
            return [*symbols, self.marker_id]
        if self.word_ends and symbols and symbols[-1] != UNKNOWN:
            return [*symbols[:-1], self.word_ends[symbols[-1]]]
        return symbols

    def spans(self, word: str) -> list[tuple[int, int]]:
        """Return where each base symbol starts and ends in the word's bytes."""
        sizes = [1] * len(word.encode()) if self._byte_ids else [len(c.encode()) for c in word]
        if self.marker_id is not None:
            sizes.append(0)
        return list(pairwise(accumulate(sizes, initial=0)))
