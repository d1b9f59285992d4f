"""Charts, as the browser receives them. web/charts.js draws them."""

import math
from collections.abc import Sequence

from msgspec import Struct

from bpe.app.charts.colours import COLOURS as COLOURS
from bpe.app.charts.colours import NEUTRAL as NEUTRAL
from bpe.app.stepper.figures import Figure
from bpe.app.stepper.figures import Panels as Panels
from bpe.app.stepper.figures import packed as packed

FURTHEST_LOSSY_BAR = 3  # times the longest of the others


class Cell(Struct, rename="camel", omit_defaults=True):
    text: str
    share: float = 0  # of the column's width, or of its full shade. Past 1, a bar is cut short.
    note: str = ""
    is_lossy: bool = False  # the figure comes from losing text
    is_best: bool = False


class Column(Struct, omit_defaults=True):
    title: str
    note: str = ""


class Row(Struct, omit_defaults=True):
    name: str
    cells: Sequence[Cell]
    colour: str = ""
    warning: str = ""
    note: str = ""


class Table(Figure, tag="table"):
    """Figures, each with its bar."""

    columns: list[Column]
    rows: list[Row]
    corner: str = ""  # says what the rows are


class HeatMap(Table, tag="heatMap"):
    """Figures, each on its shade."""


class Series(Struct, rename="camel", omit_defaults=True):
    """A line with its name at the end, or a named dot if it has one point."""

    name: str
    points: Sequence[tuple[float, float]]
    colour: str = COLOURS["BPE"]
    is_dashed: bool = False
    is_lossy: bool = False


class Plot(Figure, tag="plot", rename="camel"):
    series: list[Series]
    x_title: str
    y_title: str
    log_x: bool = False
    log_y: bool = False


def bar_cells(
    values: Sequence[float],
    texts: Sequence[str] = (),
    *,
    lossy: Sequence[bool] = (),
    log: bool = False,
) -> list[Cell]:
    """A column of bars on one scale, which no figure that comes from losing text may flatten.

    >>> [cell.share for cell in bar_cells([1, 2, 60], lossy=[False, False, True])]
    [0.5, 1.0, 30.0]
    """
    lengths = [0 if math.isnan(value) else math.log1p(value) if log else value for value in values]
    lossy = lossy or [False] * len(values)
    sound = max((each for each, lost in zip(lengths, lossy, strict=True) if not lost), default=0)
    longest = max(lengths, default=0)
    scale = sound if 0 < sound * FURTHEST_LOSSY_BAR < longest else longest
    texts = texts or [f"{value:,}" for value in values]
    return [
        Cell(text, round(length / (scale or 1), 4), is_lossy=lost)
        for text, length, lost in zip(texts, lengths, lossy, strict=True)
    ]
