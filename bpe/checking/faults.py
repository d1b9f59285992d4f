"""Finding each way in which a student's code fails, on as small a text as possible."""

import sysconfig
import traceback
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from bpe.checking.merges import Report

WRONG = "a wrong result"
MOST_REPORTED = 3
LONG = 200  # characters
MOST_TRIES = 150  # at making one text smaller, since their code may be slow
_LIBRARIES = (*map(sysconfig.get_path, ("stdlib", "purelib")), str(Path(__file__).parents[1]))

# What goes wrong on one text, by its kind: WRONG, or an exception's type and place.
Faults = Mapping[str, Report]


def quoted(text: str) -> str:
    """Write a text as Python does. A long one is cut short, and stays whole in the report."""
    return repr(text) if len(text) <= LONG else f"{text[:60]!r}... ({len(text):,} characters)"


def crash(call: str, error: Exception, text: str) -> Faults:
    """Describe an exception, with the last line of the student's own code that it passed."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(_LIBRARIES)]
    message, place = f"{call} fails with {type(error).__name__}: {error}", ""
    if own:
        place = f'\n  File "{own[-1].filename}", line {own[-1].lineno}\n    {own[-1].line}'.rstrip()
    return {type(error).__name__ + place: Report(False, message + place, text=text)}


def smallest_faults(texts: Iterable[str], faults_on: Callable[[str], Faults]) -> dict[str, Report]:
    """Return the smallest case of each kind of fault, the worst kind first.

    A wrong result is worse than a crash, and a fault on the empty text matters least.
    """
    shortest: dict[str, str] = {}
    for text in sorted(texts, key=lambda text: (not text, len(text.encode()))):
        if WRONG in shortest and len(text) > LONG:
            continue  # a wrong trainer's tokens may double with each merge, and fill the memory
        for kind in faults_on(text):
            shortest.setdefault(kind, text)
    kinds = sorted(shortest, key=lambda kind: (not shortest[kind], kind != WRONG))
    return {kind: _shrink(shortest[kind], kind, faults_on) for kind in kinds[:MOST_REPORTED]}


def _shrink(text: str, kind: str, faults_on: Callable[[str], Faults]) -> Report:
    """Delete ever shorter runs of characters, wherever the text still fails in the same way."""
    size, tries = len(text) // 2, 0
    while size and (tries := tries + len(text) // size) <= MOST_TRIES:
        before = text
        for at in reversed(range(0, len(text), size)):
            if (shorter := text[:at] + text[at + size :]) and kind in faults_on(shorter):
                text = shorter
        if size > 1 or text == before:
            size //= 2
    return faults_on(text)[kind]


def together(faults: Faults) -> Report:
    """Make one report of several. Its step, cause and text are those of the first."""
    first, *others = faults.values()
    return replace(first, message="\n\n".join(each.message for each in (first, *others)))
