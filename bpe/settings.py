"""The conventions on which courses and libraries disagree."""

from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from bpe.errors import InputError, check_number
from bpe.text.own_pattern import check_pattern
from bpe.text.reading import utf8

Base = Literal["bytes", "chars"]
Split = Literal["space", "words", "gpt2", "gpt4", "gpt4o", "bert", "none"]
Ties = Literal["first", "frequent_word", "greatest", "smallest", "lowest_ids"]

CHOICES = {"base": get_args(Base), "split": get_args(Split), "ties": get_args(Ties)}

# Each completes "the pair that ...".
TIE_REASONS: dict[Ties, str] = {
    "first": "comes first in the text",
    "frequent_word": "comes first when words are read from most to least frequent",
    "greatest": "sorts last by its bytes",
    "smallest": "sorts first by its bytes",
    "lowest_ids": "has the lowest ids",
}


@dataclass(frozen=True)
class Settings:
    """How text is prepared, how ties are broken and when training stops."""

    base: Base = "bytes"
    split: Split = "space"
    end_of_word: str = ""
    lowercase: bool = False
    strip_punctuation: bool = False
    ties: Ties = "first"
    min_count: int = 2
    max_merges: int = 1000
    pattern: str | None = None
    special_tokens: tuple[str, ...] = ()
    joined_marker: bool = False

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            self._require(name, getattr(self, name) in choices, f"one of {', '.join(choices)}")
        for name in ("lowercase", "strip_punctuation", "joined_marker"):
            self._require(name, isinstance(getattr(self, name), bool), "True or False")
        check_number("The minimum count", self.min_count, least=1)
        check_number("The maximum number of merges", self.max_merges)
        for name in "min_count", "max_merges":  # JSON could not hold one of NumPy's integers
            object.__setattr__(self, name, int(getattr(self, name)))
        self._require("end_of_word", isinstance(self.end_of_word, str), "text, such as '_'")
        if utf8(self.end_of_word) and self.split != "words":
            raise InputError('An end-of-word marker stands for the space: it needs split="words".')
        if self.joined_marker and not self.end_of_word:
            raise InputError("joined_marker needs a marker to join: set end_of_word too.")
        self._require("pattern", isinstance(self.pattern, str | None), "a regular expression")
        if self.pattern is not None:
            check_pattern(self.pattern)
        self._check_special_tokens()

    @property
    def drops_whitespace(self) -> bool:
        return self.split in ("words", "bert")

    def _check_special_tokens(self) -> None:
        tokens = self.special_tokens
        are_texts = isinstance(tokens, tuple | list) and all(
            isinstance(token, str) and utf8(token) for token in tokens
        )
        self._require(
            "special_tokens",
            are_texts and len(set(tokens)) == len(tokens),
            "a list of different texts, such as ['<|endoftext|>']",
        )
        object.__setattr__(self, "special_tokens", tuple(tokens))  # a list could not be hashed

    def _require(self, name: str, holds: bool, expected: str) -> None:
        if not holds:
            value = getattr(self, name)
            raise InputError(f"The setting {name} must be {expected}, not {value!r:.40}.")


# The conventions of well-known courses. Each name can stand wherever a Settings is taken.
PRESETS = {
    "cs336": Settings(
        split="gpt2", ties="greatest", min_count=1, special_tokens=("<|endoftext|>",)
    ),
    "minbpe-basic": Settings(split="none", min_count=1),
    "minbpe-regex": Settings(split="gpt4", min_count=1),
    "sennrich": Settings("chars", "words", "</w>"),
    "jurafsky-martin": Settings("chars", "words", "_"),
    "jurafsky-martin-renew": Settings("chars", ties="frequent_word"),
    "hugging-face": Settings("chars", "words"),
    "wikipedia": Settings("chars", "none", ties="smallest"),
}


def settings_like(like: Settings | str) -> Settings:
    """Return the settings themselves, or those of the preset with this name.

    >>> settings_like("cs336").ties
    'greatest'
    """
    if isinstance(like, Settings):
        return like
    if not isinstance(like, str) or like not in PRESETS:
        raise InputError(
            f"{like!r:.40} is neither a bpe.Settings nor one of {', '.join(PRESETS)}. "
            "Give a single setting by its name, as in vocab_size=500."
        )
    return PRESETS[like]


def with_changes(settings: Settings, **changes: Any) -> Settings:
    """Change some settings, and any other that cannot go with them.

    >>> with_changes(Settings(), end_of_word="_").split
    'words'
    """
    if changes.get("end_of_word"):
        changes.setdefault("split", "words")
    elif changes.get("split", "words") != "words":
        changes["end_of_word"] = ""
    if not changes.get("end_of_word", settings.end_of_word):
        changes["joined_marker"] = False
    if "pattern" in changes or "split" in changes:
        changes["pattern"] = changes.get("pattern") or None
    return replace(settings, **changes)
