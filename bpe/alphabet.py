"""The base symbols: the vocabulary before any merge."""

from collections.abc import Iterable, Sequence

from bpe.settings import Settings

UNKNOWN = -1
UNKNOWN_SPELLING = b"<unk>"


class Alphabet:
    """Ids for bytes or characters, and after them one for the end-of-word marker, if any."""

    def __init__(self, units: bytes | str, marker: str = "") -> None:
        self.units = units
        self.spellings = [
            unit.encode() if isinstance(unit, str) else bytes([unit]) for unit in units
        ]
        self.marker_id = len(units) if marker else None
        if marker:
            self.spellings.append(marker.encode())
        self._character_ids = {unit: index for index, unit in enumerate(units)}
        self._byte_ids = (
            bytes.maketrans(units, bytes(range(256))) if isinstance(units, bytes) else None
        )

    @classmethod
    def for_words(cls, words: Iterable[str], settings: Settings) -> "Alphabet":
        if settings.base == "bytes":
            return cls(bytes(range(256)), settings.end_of_word)
        return cls("".join(sorted(set("".join(words)))), settings.end_of_word)

    def __len__(self) -> int:
        return len(self.spellings)

    def encode(self, word: str) -> Sequence[int]:
        """The base symbols of one word.

        >>> Alphabet("low", marker="_").encode("owl!")
        [1, 2, 0, -1, 3]
        """
        symbols: Sequence[int]
        if self._byte_ids:
            symbols = word.encode().translate(self._byte_ids)
        else:
            symbols = [self._character_ids.get(character, UNKNOWN) for character in word]
        return symbols if self.marker_id is None else [*symbols, self.marker_id]
