"""The corpus that a table of word counts stands for."""

from typing import NamedTuple

import regex

from bpe.errors import InputError
from bpe.settings import Split
from bpe_explorer.answers.reading import Entry, could_not_read
from bpe_explorer.answers.spelling import spellings
from bpe_explorer.answers.word_counts import without_marker
from bpe_explorer.corpus.corpus import Corpus


class WordTable(NamedTuple):
    counts: list[tuple[str, int]]  # a word that keeps the space before it starts with one
    marker: str
    note: str = ""

    @property
    def split(self) -> Split:
        return "space" if any(word[0] == " " for word, _ in self.counts) else "words"

    def corpus(self) -> Corpus:
        # Where words keep their spaces, one with no space before it starts a line.
        return Corpus.from_counts(self.counts, " " if self.split == "words" else "\n")


def word_table(rows: list[Entry]) -> WordTable:
    """Return the words without their marker, or a refusal that names the row at fault."""
    if not rows:
        raise InputError("The table is empty. Write one word and its count on each line: low 5")
    if unread := next((row for row in rows if not _is_word_and_count(row.cells)), None):
        is_title = unread is rows[0] and not unread.cells and any(row.cells for row in rows)
        title = "If it is a title or a header, delete it." if is_title else ""
        advice = "Write a word and a whole number: low 5"
        said = could_not_read(unread), unread.problem or title, advice
        raise InputError(" ".join(filter(None, said)))
    rows = [row for row in rows if int(row.cells[1])]
    words = [row.cells[0] for row in rows]
    if not words:
        raise InputError("Every count is 0. A corpus needs at least one word.")
    markers = [without_marker(word)[1] for word in words]
    # An underscore in only some words is a letter, as `</w>` never is.
    marker = max(markers, key=len)
    marker = marker if len(marker) > 1 or len(set(markers)) == 1 else ""
    lacking = next((word[:40] for word in words if not word.endswith(marker)), "")
    note = lacking and f"The marker {marker} is added where it was missing, as in {lacking}."
    words = [_as_text(word.removesuffix(marker) or word, keeps_space=not marker) for word in words]
    counts = [int(row.cells[1]) for row in rows]
    return WordTable(list(zip(words, counts, strict=True)), marker, note)


def _is_word_and_count(cells: tuple[str, ...]) -> bool:
    word, count = cells or ("", "")
    return bool(regex.fullmatch(r"[^\s\p{Cc}]+", word) and regex.fullmatch(r"[0-9]{1,12}", count))


def _as_text(word: str, keeps_space: bool) -> str:
    bare = regex.sub("^[␣▁Ġ·](?=.)", "", word)  # each is a sign for a space
    text = spellings(bare)[0].decode(errors="replace")
    space = " " if keeps_space and bare != word else ""
    return space + (bare if regex.search(r"\s|\ufffd|^$", text) else text)
