"""The conventions of well-known courses, and the ways in which work may depart from them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bpe.errors import InputError
from bpe.settings import Settings, Split, Ties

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

# Each completes "the pair that ...".
TIE_REASONS: dict[Ties, str] = {
    "first": "comes first in the text",
    "frequent_word": "comes first when words are read from most to least frequent",
    "greatest": "sorts last by its bytes",
    "smallest": "sorts first by its bytes",
    "lowest_ids": "has the lowest ids",
}
_SPLITS: dict[Split, str] = {
    "words": "words are split apart, and whitespace is dropped",
    "space": "each word keeps the space before it",
    "gpt2": "the text is split by GPT-2's pattern",
    "gpt4": "the text is split by GPT-4's pattern",
    "gpt4o": "the text is split by GPT-4o's pattern",
    "bert": "words and punctuation marks are split apart",
    "none": "the text is not split into words",
}


class Convention(NamedTuple):
    """One way to train. `description` completes "The list is what training gives if ..."."""

    settings: Settings
    cause: str | None = None
    description: str = ""

    @property
    def is_mistake(self) -> bool:
        return self.cause in ("special_tokens", "word_counts")


def settings_like(like: str | Settings) -> Settings:
    if isinstance(like, Settings):
        return like
    if not isinstance(like, str) or like not in PRESETS:
        raise InputError(
            f"like must be a Settings or one of {', '.join(PRESETS)}, not {like!r:.40}."
        )
    return PRESETS[like]


def alternatives(settings: Settings, marker: str = "") -> Iterator[Convention]:
    """Yield one other convention or one well-known mistake at a time, the likeliest first.

    `marker` is an end-of-word marker that the work seems to use.
    """
    for rule, reason in TIE_REASONS.items():
        if rule != settings.ties:
            description = f"a tie goes to the pair that {reason}"
            yield Convention(replace(settings, ties=rule), "ties", description)
    least = 2 if settings.min_count == 1 else 1
    stop = "goes on below the minimum count" if least == 1 else "stops when no pair occurs twice"
    yield Convention(replace(settings, min_count=least), "min_count", f"training {stop}")
    if settings.special_tokens:
        description = "special tokens are left in the text, where they should be cut out first"
        yield Convention(replace(settings, special_tokens=()), "special_tokens", description)
    yield Convention(settings, "overlaps", "aaa is counted as holding the pair (a, a) only once")
    yield Convention(settings, "word_counts", "each word counts once, however often it occurs")
    plain = replace(settings, pattern=None, end_of_word="", joined_marker=False)
    for split, description in _SPLITS.items():
        if (other := replace(plain, split=split)) != settings:
            yield Convention(other, "split", description)
    if settings.base == "bytes":
        yield Convention(replace(settings, base="chars"), "base", "it starts from characters")
    else:
        yield Convention(replace(settings, base="bytes"), "base", "it starts from bytes")
    if marker := settings.end_of_word or marker:
        apart = replace(plain, split="words", end_of_word=marker)
        yield Convention(apart, "marker", f"each word ends in the marker {marker}")
        description = f"the marker {marker} is joined to the last letter"
        joined = replace(apart, joined_marker=True)
        yield Convention(joined, "marker", description)
        yield Convention(
            replace(joined, ties="greatest"), "marker", f"{description}, as in subword-nmt"
        )
    yield Convention(settings, "free_ties", "any of the tied pairs may be taken")
    for name in ("cs336", "minbpe-basic", "minbpe-regex"):
        other = replace(PRESETS[name], max_merges=settings.max_merges)
        yield Convention(other, "conventions", f"it follows all the conventions of {name}")
