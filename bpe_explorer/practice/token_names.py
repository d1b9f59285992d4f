"""The tokens that a student may mean by what they type."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from bpe.formats.byte_level import from_visible
from bpe.model import Merge
from bpe.notation import look, plain
from bpe.text.alphabet import UNKNOWN, Alphabet
from bpe_explorer.answers.spelling import spellings

Style = Literal["text", "ids", "byte level"]

LONGEST_NAME = 2000  # bytes; a longer token goes by its id
_UNKNOWN_NAMES = r"(?i)[<\[⟨]?unk(?:nown)?[>\]⟩]?"


class TokenNames:
    def __init__(self, alphabet: Alphabet, merges: Iterable[Merge] = ()) -> None:
        self.style: Style = "text"
        self._spellings: list[bytes] = []
        self._by_spelling: dict[bytes, list[int]] = defaultdict(list)
        self._by_look: dict[str, list[int]] = defaultdict(list)
        self._by_name: dict[str, int] = {}
        for spelling in alphabet.spellings:
            self._add(spelling)
        for merge in merges:
            self.learn(merge)

    def learn(self, merge: Merge) -> None:
        self._add(self.spelling(merge.left, merge.right))

    def spelling(self, left: int, right: int) -> bytes:
        return (self._spellings[left] + self._spellings[right])[: LONGEST_NAME + 1]

    def call(self, token: int, name: str) -> None:
        """A name of the student's own: an id, or a letter as in `Z = aa`."""
        self._by_name[name] = token

    def meanings(self, cell: str) -> list[list[int]]:
        """Groups of tokens, from the most literal reading to the loosest."""
        spelled = spellings(cell)
        if self.style == "byte level":
            with suppress(ValueError):
                spelled.insert(0, from_visible(cell))
        groups = [self._by_spelling.get(each, []) for each in spelled]
        groups.append(self._by_look.get(_squeezed(cell), []))
        if cell in self._by_name:
            groups.insert(
                len(groups) if cell.isdecimal() and self.style != "ids" else 0,
                [self._by_name[cell]],
            )
        elif re.fullmatch("[0-9]{1,9}", cell) and int(cell) < len(self._spellings):
            groups.insert(0 if self.style == "ids" else len(groups), [int(cell)])
        if cell == "-1" or re.fullmatch(_UNKNOWN_NAMES, cell):
            groups.append([UNKNOWN])
        return [group for group in groups if group]

    def all_meanings(self, cell: str) -> list[int]:
        return [token for group in self.meanings(cell) for token in group]

    def _add(self, spelling: bytes) -> None:
        if len(spelling) <= LONGEST_NAME:
            self._by_spelling[spelling].append(len(self._spellings))
        self._by_look[_squeezed(plain(look(spelling)))].append(len(self._spellings))
        self._spellings.append(spelling)


def _squeezed(label: str) -> str:
    """A look as it is typed from the screen, where codes have no brackets."""
    return re.sub("[⟨⟩ ]", "", label)
