"""Checking a list of merges."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from bpe.checking.conventions import Convention
from bpe.checking.following import Followed, Name, Step
from bpe.checking.judging import Judge
from bpe.errors import InputError
from bpe.formats.byte_level import from_visible
from bpe.model import Merge, Pair
from bpe.settings import TIE_REASONS, Settings, settings_like
from bpe.text.reading import utf8


@dataclass(frozen=True, repr=False)
class Report:
    """What a check found. It prints as a few sentences, and is true if the work is right."""

    ok: bool
    message: str
    step: int | None = None  # the first merge that differs, counted from 1
    cause: str | None = None  # only if it reproduces all of the work
    text: str | None = None  # the input on which the work differs

    def __repr__(self) -> str:
        return self.message

    def __bool__(self) -> bool:
        return self.ok


def check_merges(merges: Iterable[Any], text: str, like: str | Settings = "cs336") -> Report:
    """Check a list of merges against training on `text`. The list may stop early, or go on.

    A merge is a pair of bytes, strings or ids. A dict's keys will do.
    """
    judge = Judge(text, settings_like(like))
    steps = judge.numbered(steps_of(merges))
    verdict = judge.verdict(steps)
    if verdict.is_whole and (steps or not judge.would_go_on(verdict)):
        return Report(True, f"The list is right. Merges checked: {len(steps):,}.")
    hint = judge.hint(steps, verdict)
    return failure(verdict, text, [hint] if hint else [], "The whole list is what you get")


def failure(own: Followed, text: str, found: Sequence[Convention], lead: str) -> Report:
    """Report a difference, with the conventions that were `found` to reproduce the work."""
    sentences = [describe(own)]
    if found:
        sentences.append(f"{lead} if {found[0].description}.")
        # Free ties and whole presets would only repeat what a narrower cause has said.
        vague = (found[0].cause, "free_ties", "conventions")
        if other := next((each for each in found if each.cause not in vague), None):
            sentences.append(f"The same happens if {other.description}.")
    cause = found[0].cause if found else None
    cause = "ties" if cause == "free_ties" else cause
    return Report(False, "\n".join(sentences), own.agreed + 1, cause, text)


def describe(followed: Followed) -> str:
    """Say what happens at the first step that differs."""

    def written(pair: Pair, count: int) -> str:
        return f"{tuple(map(followed.tokenizer.token_bytes, pair))}, with a count of {count:,}"

    step, expected, theirs = f"Merge {followed.agreed + 1:,}", followed.expected, followed.theirs
    if theirs and followed.is_miscounted:
        return f"{step} is {written(*theirs)}, and not {followed.stated_count:,}."
    if theirs:
        found = f"{step} is {written(*theirs)}."
    elif followed.is_whole:
        found = f"{step} is missing."
    else:
        side = "right" if followed.unknown_half else "left"
        found = f"The {side} half of {step.lower()} is not a token of this text at that step."
    if not expected:
        return f"{found}\nTraining should have stopped before it, as no pair is left."
    reason = TIE_REASONS[followed.convention.settings.ties]
    tie = f"\nA tie goes to the pair that {reason}." if followed.loses_tie else ""
    return f"{found}\nIt should be {written(*expected)}.{tie}"


def steps_of(merges: Iterable[Any]) -> list[Step]:
    """Read merges as a program holds them."""
    advice = "Give the merges as a list of pairs, such as [(b'l', b'o'), (b'lo', b'w')]"
    if isinstance(merges, str | bytes) or not isinstance(merges, Iterable):
        raise InputError(f"{advice}, and not as {type(merges).__name__}.")
    steps: list[Step] = []
    for merge in merges:
        pair = merge[:2] if isinstance(merge, Merge) else merge
        is_pair = isinstance(pair, tuple | list) and len(pair) == 2
        if not (is_pair and all(isinstance(half, bytes | str | Integral) for half in pair)):
            raise InputError(f"{advice}. Entry {len(steps) + 1:,} is {merge!r:.60}.")
        new_id = merges[merge] if isinstance(merges, Mapping) else None
        is_id = isinstance(new_id, int) and new_id >= 256
        count = merge.count if isinstance(merge, Merge) else None
        steps.append(Step(_names(pair[0]), _names(pair[1]), new_id if is_id else None, count))
    return steps


def _names(half: bytes | str | int) -> list[Name]:
    if not isinstance(half, str):
        return [half if isinstance(half, bytes) else int(half)]
    names: list[Name] = [utf8(half)]
    with suppress(ValueError):  # as in merges.txt, where Ġ is a space
        names.append(from_visible(half))
    return names
