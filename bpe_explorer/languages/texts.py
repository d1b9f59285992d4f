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


def holds_a_line_of(text: str, passage: str) -> bool:
    """Say whether training on a text would make a passage look too cheap."""
    return any(line in text for line in passage.splitlines() if line.strip())


def _is_ours(language: Language) -> bool:
    return language.passage.strip() in {each.passage for each in built_in().values()}


@dataclass
class ParallelTexts:
    """The visitor's languages, some of which may still lack their passage."""

    edited: list[Language] | None = None

    @property
    def rows(self) -> dict[str, Language]:
        """All languages by name, English first. Our passages translate only our own English."""
        rows = self._entered
        if _is_ours(rows[ENGLISH]):
            return rows
        return {name: it._replace(passage="") if _is_ours(it) else it for name, it in rows.items()}

    @property
    def _entered(self) -> dict[str, Language]:
        if self.edited is None:
            return built_in()
        return {ENGLISH: Language(ENGLISH)} | {each.name: each for each in self.edited if each.name}

    def with_language(self, language: Language) -> list[Language]:
        """Return the rows with this one added or replaced, or refuse it."""
        name, passage, training = language
        utf8(name + passage + training)
        if "," in name or len(name) > LONGEST_NAME:  # commas part the names in a link
            raise InputError(f"Keep a name to {LONGEST_NAME} characters, with no comma.")
        if (length := max(len(passage), len(training))) > LONGEST_TEXT:
            raise InputError(
                f"That text has {length:,} characters, and a language takes {LONGEST_TEXT:,}. "
                "Use the same part of it in each language."
            )
        rows = self._entered | {name: language}
        if len(rows) > MOST_LANGUAGES:
            raise InputError(f"There is room for {MOST_LANGUAGES} languages. Remove one first.")
        return list(rows.values())

    @property
    def passages(self) -> dict[str, str]:
        return {name: text for name, row in self.rows.items() if (text := row.passage.strip())}

    @property
    def training_texts(self) -> dict[str, str]:
        """Each language's own training text, or else ours if we have one."""
        texts = {
            name: row.training.strip() or built_in().get(name, Language()).training
            for name, row in self.rows.items()
            if row.passage.strip()
        }
        return {name: text for name, text in texts.items() if text}

    @property
    def name(self) -> str:
        """What a chart or a download calls the passages."""
        if self.edited is None:
            return "One passage, model-translated"
        return "Our passage and yours" if _is_ours(self.rows[ENGLISH]) else "Your passages"

    @property
    def provenance(self) -> str:
        if not _is_ours(self.rows[ENGLISH]):
            return "These passages are yours. Ours are left out, since they say something else."
        note = "The built-in passages are model-written and model-translated, so they are rough."
        if not all(_is_ours(self.rows[name]) for name in self.passages):
            note += " Yours are compared with our English, so they have to say the same."
        return note
