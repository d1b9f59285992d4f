"""The BPE model of a `tokenizer.json`, whose ids may come in any order."""

import re
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from bpe.errors import InputError
from bpe.model import Merge, Piece
from bpe.sequences import Triples

SPACE = "▁"  # as SentencePiece writes it


@dataclass(frozen=True)
class PublishedAlphabet:
    """A character that it lacks becomes its bytes, or else the unknown token, or else nothing."""

    ids: Mapping[str, int]
    prefix: str  # on every symbol but a word's first
    suffix: str  # on a word's last
    byte_fallback: bool
    unknown_id: int | None
    fuses_unknowns: bool

    def encode(self, word: str) -> list[int]:
        if not self.prefix and not self.suffix:
            with suppress(KeyError):  # the usual case, several times faster
                return list(map(self.ids.__getitem__, word))
        return [token for _, _, token in self._symbols(word)]

    def spans(self, word: str) -> list[tuple[int, int]]:
        return [(start, end) for start, end, _ in self._symbols(word)]

    def _symbols(self, word: str) -> Iterator[tuple[int, int, int]]:
        unknown: list[Piece] = []  # held back, in case the next character is unknown too
        end = 0
        for number, character in enumerate(word, start=1):
            start, end = end, end + len(character.encode())
            name = self.prefix * (number > 1) + character + self.suffix * (number == len(word))
            if name in self.ids:
                yield from unknown
                unknown.clear()
                yield start, end, self.ids[name]
            elif fallback := self._bytes_of(name):
                # As in the library, these overtake an unknown that is held back.
                yield from ((start, end, token) for token in fallback)
            elif self.unknown_id is not None:
                if unknown and self.fuses_unknowns:
                    start = unknown.pop().start
                yield from unknown
                unknown = [Piece(start, end, self.unknown_id)]
        yield from unknown

    def _bytes_of(self, name: str) -> list[int]:
        names = [f"<0x{byte:02X}>" for byte in name.encode()] if self.byte_fallback else []
        return [self.ids[each] for each in names] if all(map(self.ids.__contains__, names)) else []


def read_merges(
    rows: Iterable[str | tuple[str, str]], ids: Mapping[str, int], prefix: str
) -> Triples[Merge]:
    """Read a file's merges.

    Older files write a merge as one string, with a space between its halves.
    """
    numbers = array("i")
    for row in rows:
        if isinstance(row, str) and row.startswith("#version"):
            continue
        try:
            left, right = row.split(" ") if isinstance(row, str) else row
            numbers.extend((ids[left], ids[right], ids[left + right[len(prefix) :]]))
        except (KeyError, ValueError):
            raise InputError(
                f"This tokenizer.json is inconsistent: merge {len(numbers) // 3 + 1:,} "
                f"({row!r:.60}) does not join two tokens of its vocabulary into a third."
            ) from None
    return Triples(numbers, Merge)


def safe_cuts_of(
    alphabet: PublishedAlphabet, merges: Iterable[Merge], names: Sequence[str]
) -> re.Pattern[str] | None:
    """Return a pattern that finds each `▁` that no merge joins to the character before it."""
    if alphabet.prefix or alphabet.suffix or SPACE not in alphabet.ids:
        return None
    joined = {names[merge.left][-1:] for merge in merges if names[merge.right].startswith(SPACE)}
    free = "".join(name for name in names if len(name) == 1 and name not in joined)
    return re.compile(f"(?={SPACE})(?<=[{re.escape(free)}])") if free else None
