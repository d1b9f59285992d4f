"""What the app says of an answer."""

from functools import cache
from typing import Literal, NamedTuple

from bpe.notation import Notation
from bpe_explorer.stepper.parts import with_parts_in
from bpe_explorer.tokens.cards import Line, cards_of, tokens_in
from bpe_explorer.tokens.figures import Lines

Outcome = Literal["right", "wrong", "unread"]


class Verdict(NamedTuple):
    outcome: Outcome
    lines: list[Line]


class VerdictFigure(Lines, tag="verdict"):
    outcome: Outcome


def verdict_figure(verdict: Verdict, notation: Notation, text: str = "") -> VerdictFigure:
    """Draw a verdict, with the parts of characters named after those of `text`."""
    data = cache(text.encode)
    lines = [with_parts_in(data, notation, line) if text else line for line in verdict.lines]
    return VerdictFigure(lines, cards_of(notation, tokens_in(lines)), verdict.outcome)
