"""Decoding by hand: unfolding each id into base symbols."""

from collections.abc import Sequence

from bpe.app.stepper.figures import Figure
from bpe.app.stepper.notation import Cards, Lexicon

LONGEST_STAGE = 40  # ids


def unfold(token: int, lexicon: Lexicon) -> list[str]:
    """The id, then with one more layer of merges undone each time. Ends in … if it grows long."""
    parts: list[int | str] = [token]
    stages = [str(token)]
    while any(isinstance(part, int) and lexicon.parents(part) for part in parts):
        undone: list[int | str] = []
        for part in parts:
            if isinstance(part, int) and (parents := lexicon.parents(part)):
                undone += "(", parents[0], ", ", parents[1], ")"
            else:
                undone.append(part)
        parts = undone
        if sum(isinstance(part, int) for part in parts) > LONGEST_STAGE:
            return [*stages, "…"]
        stages.append("".join(map(str, parts)))
    return stages


class Unfolding(Figure, tag="unfolding"):
    rows: list[tuple[int, list[str]]]
    cards: Cards


def unfolding(ids: Sequence[int], lexicon: Lexicon) -> Figure:
    rows = [(token, unfold(token, lexicon)) for token in ids]
    return Unfolding(rows, lexicon.cards(set(ids)))
