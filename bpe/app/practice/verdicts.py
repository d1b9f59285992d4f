"""What the app says of an answer."""

from typing import Literal, NamedTuple

from bpe.app.answers.reading import quote
from bpe.app.stepper.figures import Figure
from bpe.app.stepper.notation import Cards, Lexicon, Line, Piece, tokens_in

Outcome = Literal["right", "wrong", "unread"]


class Verdict(NamedTuple):
    outcome: Outcome
    lines: list[Line]


def as_typed(cell: str) -> list[Piece]:
    """A part of a line that quotes the student."""
    return [(quote(cell), "")]


class VerdictFigure(Figure, tag="verdict"):
    outcome: Outcome
    lines: list[Line]
    cards: Cards


def verdict_figure(verdict: Verdict, lexicon: Lexicon) -> VerdictFigure:
    return VerdictFigure(*verdict, lexicon.cards(tokens_in(verdict.lines)))
