"""The ways in which work may depart from a set of rules, one at a time."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bpe.settings import TIE_REASONS, Base, Settings, Split, with_changes

UNITS: dict[Base, str] = {"bytes": "bytes", "chars": "characters"}
# Each completes "if ...".
SPLIT_RULES: dict[Split, str] = {
    "words": "words are split apart, and whitespace is dropped",
    "space": "each word keeps the space before it",
    "gpt2": "the text is split by GPT-2's pattern",
    "gpt4": "the text is split by GPT-4's pattern",
    "gpt4o": "the text is split by GPT-4o's pattern",
    "bert": "words and punctuation marks are split apart",
    "none": "the text is not split into words",
}


class Convention(NamedTuple):
    """One way to train. `description` completes "The list is what you get if ...".

    For a way that no setting expresses, such as `overlaps`, it is `cause` that changes training.
    """

    settings: Settings
    cause: str | None = None
    description: str = ""


def alternatives(settings: Settings, marker: str = "") -> Iterator[Convention]:
    """Yield each convention or well-known mistake that differs in one way, the likeliest first.

    `marker` is an end-of-word marker that the work uses.
    """
    yield from _other_ties(settings)
    if settings.special_tokens:
        description = "special tokens are left in the text, where they should be cut out first"
        yield Convention(replace(settings, special_tokens=()), "special_tokens", description)
    base: Base = "chars" if settings.base == "bytes" else "bytes"
    description = f"training starts from {UNITS[base]}, and not from {UNITS[settings.base]}"
    yield Convention(replace(settings, base=base), "base", description)
    yield Convention(settings, "overlaps", "aaa is counted as holding the pair (a, a) only once")
    yield from _other_markers(settings, marker)
    if not settings.end_of_word:  # another split would also drop the marker
        for split, description in SPLIT_RULES.items():
            if (other := with_changes(settings, split=split)) != settings:
                yield Convention(other, "split", description)
    yield Convention(settings, "word_counts", "each word counts once, however often it occurs")
    yield Convention(settings, "free_ties", "any of the tied pairs may be taken")


def _other_ties(settings: Settings) -> Iterator[Convention]:
    by_id = "tied pairs are compared by their ids, and not by their bytes"
    for rule, reason in TIE_REASONS.items():
        if (settings.ties, rule) == ("smallest", "lowest_ids"):
            yield Convention(replace(settings, ties=rule), "tie_ids", by_id)
        elif rule != settings.ties:
            description = f"a tie goes to the pair that {reason}"
            yield Convention(replace(settings, ties=rule), "ties", description)
    if settings.ties == "greatest":
        yield Convention(settings, "tie_ids", by_id)


def _other_markers(settings: Settings, marker: str) -> Iterator[Convention]:
    if marker and marker != settings.end_of_word:
        other = with_changes(settings, end_of_word=marker)
        yield Convention(other, "marker", f"each word ends in the marker {marker}")
    elif marker := settings.end_of_word:
        place = "a symbol of its own" if settings.joined_marker else "joined to the last letter"
        other = replace(settings, joined_marker=not settings.joined_marker)
        yield Convention(other, "marker", f"the marker {marker} is {place}")
        other = with_changes(settings, end_of_word="")
        yield Convention(other, "marker", f"the marker {marker} is left out")
