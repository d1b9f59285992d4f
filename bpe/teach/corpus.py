"""A corpus, and the ways that one arrives other than by pasting."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from pathlib import PurePath

import regex

from bpe.errors import InputError
from bpe.teach import limits
from bpe.teach.examples import EXAMPLES
from bpe.teach.notation import visible
from bpe.text import read_text

_DOCUMENTS = {".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".epub", ".xlsx", ".pptx"}
_IMAGES = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".bmp", ".tif", ".tiff"}


@dataclass(frozen=True)
class Corpus:
    text: str
    origin: str = "Your text"
    example: str | None = None

    @classmethod
    def from_example(cls, name: str) -> "Corpus":
        return cls(EXAMPLES[name].read(), EXAMPLES[name].source, name)

    @classmethod
    def from_file(cls, name: str, data: bytes) -> "Corpus":
        suffix = PurePath(name).suffix.lower()
        if suffix in _DOCUMENTS:
            raise InputError(
                f"{name} is a formatted document, not plain text. "
                "Copy its text and paste it, or save it as a .txt file."
            )
        if suffix in _IMAGES:
            raise InputError(f"{name} is an image. Paste the text, or upload a .txt file.")
        return cls(read_text(data), name)

    @classmethod
    def from_table(cls, table: str) -> "Corpus":
        counts = read_word_counts(table)
        limits.check_size(sum((len(word.encode()) + 1) * count for word, count in counts) - 1)
        return cls("".join(f"{word} " * count for word, count in counts)[:-1], "Your word counts")

    @cached_property
    def digest(self) -> str:
        return blake2b(self.text.encode(), digest_size=16).hexdigest()

    @cached_property
    def size(self) -> int:
        return len(self.text.encode())


# Textbooks often space a word out and end it with a marker: `l o w </w>`.
_MARKER = r" (?P<marker></w>|_)"
_LETTERS = rf"(?:(?P<word>\w(?: [^\W_])+)(?:{_MARKER})?|(?P<word>\S+?))"
_WORD = rf"""(?:['"‘“]{_LETTERS}['"’”]|{_LETTERS})"""
_COUNT = r"(?P<count>[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})"
_BETWEEN = r"(?:\s*[:,;=×|]\s*|\s+x\s*|\s+)"
_ROWS = [
    regex.compile(rf"[\[{{(|\s]*{first}{_BETWEEN}{second}[\]}})|,;\s]*")
    for first, second in ((_WORD, _COUNT), (_COUNT, _WORD))
]
_HEADER = regex.compile(r"(?i)\W*(?:(?:words?|counts?|freq\w*)\W*){2}|[-|:\s\[\]{}]*")
_NEXT_ROW = regex.compile(r"(?<=[0-9)]),\s+")


def read_word_counts(table: str) -> list[tuple[str, int]]:
    """Words and counts, a row a line or all in one, as textbooks print them.

    >>> read_word_counts("low 5\\n2 lower\\n('hug', 10), ('pug', 5)")
    [('low', 5), ('lower', 2), ('hug', 10), ('pug', 5)]
    """
    limits.check_trial_text(table)
    counts = []
    for number, line in enumerate(table.splitlines(), start=1):
        if len(line) < 80 and _HEADER.fullmatch(line):
            continue
        rows = [_row(part) for part in _NEXT_ROW.split(line) if part.strip()]
        if None in rows:
            rows = [_row(line)]
        if None in rows:
            raise InputError(
                f"Line {number} ({visible(line[:40])}) is not a word and a whole number. "
                "Write each row like this: low 5"
            )
        counts += [row for row in rows if row]
    if not counts:
        raise InputError("The table is empty. Write one word and its count on each line: low 5")
    return counts


def marker_in(table: str) -> str | None:
    """The end-of-word marker of a table whose words are spaced out."""
    match = regex.search(rf"\w \w{_MARKER}(?!\w)", table)
    return match["marker"] if match else None


def _row(text: str) -> tuple[str, int] | None:
    for pattern in _ROWS:
        if len(text) < 200 and (match := pattern.fullmatch(text)):
            return match["word"].replace(" ", ""), int(match["count"].replace(",", ""))
    return None
