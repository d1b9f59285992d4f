"""Texts that say the same in several languages: ours, and those that a visitor brings."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from bpe.errors import InputError
from bpe.text.reading import utf8
from bpe_explorer.corpus.examples import sample_text

ENGLISH = "English"
BUILT_IN = (
    ENGLISH,
    *("Spanish", "German", "Finnish", "Turkish", "Swahili", "Russian"),
    *("Arabic", "Hindi", "Thai", "Chinese", "Japanese", "Korean"),
)
MOST_LANGUAGES = 24
LONGEST_NAME = 24
LONGEST_TEXT = 20_000  # characters


class Language(NamedTuple):
    name: str = ""
    passage: str = ""  # to measure on
    training: str = ""


@cache
def built_in() -> dict[str, Language]:
    def read(kind: str, name: str) -> str:
        return sample_text(f"languages/{kind}/{name.lower()}.txt").strip()

    return {n: Language(n, read("passage", n), read("training", n)) for n in BUILT_IN}


@dataclass
class ParallelTexts:
    """The rows of the visitor's table, some of which may be unfinished."""

    edited: list[Language] | None = None

    @property
    def rows(self) -> list[Language]:
        return list(built_in().values()) if self.edited is None else self.edited

    def use_rows(self, rows: list[Language]) -> None:
        if len(rows) > MOST_LANGUAGES:
            raise InputError(f"The table holds {MOST_LANGUAGES} languages. Remove one first.")
        for name, passage, training in rows:
            utf8(name + passage + training)
            if "," in name:  # it parts the names in a link
                raise InputError("Write the name of a language without a comma.")
            if len(name) > LONGEST_NAME or max(len(passage), len(training)) > LONGEST_TEXT:
                raise InputError(
                    f"Keep a name to {LONGEST_NAME} characters, and a text to {LONGEST_TEXT:,}."
                )
        finished = [row.name.strip() for row in rows if row.name.strip() and row.passage.strip()]
        if ENGLISH not in finished:
            raise InputError("The English passage has to stay, as the others are compared with it.")
        if repeated := [name for name in finished if finished.count(name) > 1]:
            raise InputError(f"There is already a row called {repeated[0]}. Use another name.")
        self.edited = None if rows == list(built_in().values()) else rows

    @property
    def languages(self) -> dict[str, Language]:
        """The finished rows by their names, with English first."""
        tidy = (Language(*map(str.strip, row)) for row in self.rows)
        in_order = sorted(tidy, key=lambda row: row.name != ENGLISH)
        return {row.name: row for row in in_order if row.name and row.passage}

    @property
    def passages(self) -> dict[str, str]:
        return {name: each.passage for name, each in self.languages.items()}

    @property
    def name(self) -> str:
        """What a chart or a download calls the passages."""
        return "Your edited passages" if self.edited else "One passage, model-translated"

    @property
    def provenance(self) -> str:
        ours = {each.passage for each in built_in().values()}
        if not ours & set(self.passages.values()):
            return "These passages are yours."
        note = "The built-in passages are model-written and model-translated, so they are rough."
        if self.passages[ENGLISH] not in ours:
            note += " You have changed the English one: check that the others still say the same."
        return note
