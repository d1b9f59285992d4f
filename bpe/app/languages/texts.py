"""Texts that say the same in several languages: ours, and those that a visitor brings."""

from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from bpe.app.corpus.examples import sample_text
from bpe.app.stepper.notation import visible
from bpe.errors import InputError
from bpe.text import utf8

ENGLISH = "English"
BUILT_IN = (
    ENGLISH,
    *("Spanish", "German", "Finnish", "Turkish", "Swahili", "Russian"),
    *("Arabic", "Hindi", "Thai", "Chinese", "Japanese", "Korean"),
)
MOST_LANGUAGES = 24
LONGEST_NAME = 24
LONGEST_TEXT = 20_000  # characters
# In bytes, a translation is within these multiples of its English, give or take a few words.
SHORTEST, LONGEST, FEW_WORDS = 1 / 3, 8, 20


class Language(NamedTuple):
    passage: str  # to measure on
    training: str = ""


@cache
def built_in() -> dict[str, Language]:
    def read(kind: str, name: str) -> str:
        return sample_text(f"languages/{kind}/{name.lower()}.txt").strip()

    return {name: Language(read("passage", name), read("training", name)) for name in BUILT_IN}


@dataclass(frozen=True)
class ParallelTexts:
    """Every passage here translates the English one, so another English starts another set."""

    own: dict[str, Language] = field(default_factory=dict)
    removed: tuple[str, ...] = ()  # of the built-in ones

    @property
    def has_our_english(self) -> bool:
        ours = built_in()[ENGLISH]
        return self.own.get(ENGLISH, ours).passage == ours.passage

    @property
    def languages(self) -> dict[str, Language]:
        """English comes first."""
        ours = built_in() if self.has_our_english else {}
        left = {name: each for name, each in ours.items() if name not in self.removed}
        return {ENGLISH: built_in()[ENGLISH]} | left | self.own

    @property
    def passages(self) -> dict[str, str]:
        return {name: each.passage for name, each in self.languages.items()}

    @property
    def provenance(self) -> str:
        if not self.has_our_english:
            return "These texts are yours."
        if self.own:
            return "The built-in passages are model-translated; the others are yours."
        return "One passage, model-written and model-translated, so read the figures as rough."

    def adding(self, name: str, passage: str, training: str = "") -> "ParallelTexts":
        name, passage = " ".join(name.split()), passage.strip()
        utf8(name + passage + training)
        if not name or not passage:
            raise InputError("Give both the name of the language and its text.")
        if len(name) > LONGEST_NAME or max(len(passage), len(training)) > LONGEST_TEXT:
            raise InputError(
                f"Keep the name to {LONGEST_NAME} characters and each text to {LONGEST_TEXT:,}."
            )
        languages = self.languages
        known = built_in() | self.own
        spelled = {each.lower(): each for each in known}
        name = spelled.get(name.lower(), " ".join(map(visible, name.split())))
        added = Language(passage, training.strip() or known.get(name, Language("")).training)
        english = languages[ENGLISH].passage
        if name != ENGLISH:
            _check_length(passage, english)
        elif passage != english and (self.has_our_english or not _is_touched_up(english, passage)):
            return ParallelTexts({ENGLISH: added})
        if name not in languages and len(languages) >= MOST_LANGUAGES:
            raise InputError(f"The page holds {MOST_LANGUAGES} languages. Remove one first.")
        return replace(self, own=self.own | {name: added})

    def without(self, name: str) -> "ParallelTexts":
        own = {other: each for other, each in self.own.items() if other != name}
        return ParallelTexts(own, (*self.removed, name) if name in BUILT_IN else self.removed)


def _check_length(passage: str, english: str) -> None:
    size, usual = len(passage.encode()), len(english.encode())
    if not usual * SHORTEST - FEW_WORDS <= size <= usual * LONGEST + FEW_WORDS:
        raise InputError(
            f"That text is {size:,} bytes and the English one {usual:,}, so they cannot say the "
            "same. Translate all of the English, or first add an English text of your own."
        )


def _is_touched_up(before: str, after: str) -> bool:
    """A mended typo does not undo the translations."""
    return SequenceMatcher(None, before.split(), after.split()).ratio() >= 0.9
