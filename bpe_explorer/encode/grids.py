"""Pictures in which tokens stand over the columns that they cover. web/grids.js draws them."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bpe.notation import Notation, Segment, look
from bpe_explorer.server.bundles import files_in
from bpe_explorer.tokens.bundles import BUTTON_FILES, figure_bundle
from bpe_explorer.tokens.cards import Cards, Line, cards_of, tokens_in
from bpe_explorer.tokens.figures import Figure
from bpe_explorer.tokens.layout import Cut, cuts_between, starts_inside_a_character

Mark = Literal["", "pair-left", "pair-right", "new", "pointed", "character", "byte"]


class Cell(Struct, omit_defaults=True):
    """Tokens, or text that is no token, from one column up to another."""

    start: int
    end: int
    ids: list[int] = []
    look: list[Segment] = []
    mark: Mark = ""
    under: str = ""
    cuts: dict[int, Cut] = {}  # as in a layout, by the gaps of `ids`


class Rung(Struct, omit_defaults=True):
    """One row of a ladder."""

    label: str
    cells: list[Cell]
    note: Line = []
    detail: str = ""  # under the label


class Ladder(Figure, tag="ladder"):
    """One word, a row for each step."""

    rows: list[Rung]
    cards: Cards
    steps: bool  # whether its rows happen one after another


class Track(Struct, omit_defaults=True):
    label: str
    cards: Cards = {}
    colour: str = ""
    count: str = ""  # with `trip`, for a legend
    trip: str = ""


class Aligned(Figure, tag="aligned"):
    """A text in several tracks. Its groups end where all tracks do, so that lines can wrap."""

    tracks: list[Track]
    groups: list[list[list[Cell]]]


def ladder(
    rows: list[Rung], notation: Notation, *, steps: bool, summary: str, note: str = ""
) -> Ladder:
    tokens = {token for row in rows for cell in row.cells for token in cell.ids}
    cards = cards_of(notation, tokens | tokens_in(row.note for row in rows))
    closed_up = zip(rows, renumbered([row.cells for row in rows]), strict=True)
    rungs = [replace(row, cells=with_cuts(cells, notation)) for row, cells in closed_up]
    return Ladder(rungs, cards, steps, summary=summary, note=note)


def with_cuts(cells: list[Cell], notation: Notation) -> list[Cell]:
    """Tell each cell of a row without holes which characters its tokens cut, if none knows yet."""
    if any(cell.cuts for cell in cells) or any(
        left.end != right.start for left, right in pairwise(cells)
    ):
        return cells
    cuts = cuts_between([notation.text_bytes(token) for cell in cells for token in cell.ids])
    firsts = accumulate((len(cell.ids) for cell in cells), initial=0)
    return [
        replace(
            cell,
            cuts={at: cuts[first + at] for at in range(len(cell.ids) + 1) if first + at in cuts},
        )
        for cell, first in zip(cells, firsts, strict=False)
    ]


def renumbered(rows: Sequence[Sequence[Cell]]) -> list[list[Cell]]:
    """Number the columns from 0, keeping only those where some cell starts or ends."""
    edges = sorted({edge for cells in rows for cell in cells for edge in (cell.start, cell.end)})
    column = {edge: number for number, edge in enumerate(edges)}
    return [
        [replace(cell, start=column[cell.start], end=column[cell.end]) for cell in cells]
        for cells in rows
    ]


def character_cells(columns: Sequence[bytes]) -> list[Cell]:
    """Return the characters over some columns."""
    starts = [at for at, each in enumerate(columns) if not (at and starts_inside_a_character(each))]
    return [
        Cell(start, end, look=look(b"".join(columns[start:end])), mark="character")
        for start, end in pairwise([*starts, len(columns)])
    ]


EXPLANATION = figure_bundle(
    "explanation",
    *BUTTON_FILES,
    *files_in("encode", "grids.css grids.js explanation.css explanation.js"),
)
