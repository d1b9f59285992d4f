"""What every chart is: an Altair spec and a pandas DataFrame.

Building a spec takes tens of milliseconds, so each is built once and a rerun passes only the data.
The libraries are imported inside functions: a page without a chart does not wait for them.
Column names are our own words. A user's text belongs in cells and titles.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from threading import Lock
from typing import TYPE_CHECKING, Any, ParamSpec, TypeAlias, cast

from cachetools import LRUCache, cached

from bpe_explorer.server.spreadsheet import to_csv

if TYPE_CHECKING:
    import altair as alt
    import pandas as pd
    import pyarrow as pa

DataFrame: TypeAlias = "pd.DataFrame"  # for annotations, which need not load pandas
Layered: TypeAlias = Any  # an Altair chart, whose type changes as layers are added
P = ParamSpec("P")

# A PNG is drawn without the page's styles, so the text colour comes from the chart's background.
INK: Any = {"expr": "luminance(background) > 0.5 ? '#1c2430' : '#e8ecf2'"}
_TYPE: dict[str, Any] = {"labelColor": INK, "titleColor": INK, "labelFontSize": 14}
_AXIS = {"titleFontSize": 14, "titlePadding": 8, "labelPadding": 6, "labelFlush": False}
DATA = "figures"  # what a spec calls its DataFrame
LOSES_TEXT = "⚠"


class Chart:
    """It holds its data as Arrow, which is what a browser is sent, so a class converts it once."""

    def __init__(
        self, spec: str, data: DataFrame, title: str, subtitle: str, alt: str, height: int
    ) -> None:
        self.spec, self.arrow, self.title, self.alt = spec, to_arrow(data), title, alt
        self.subtitle = subtitle  # the units and the text measured, so a saved picture stands alone
        self.height = height  # without the subtitle

    @property
    def data(self) -> DataFrame:
        return cast(DataFrame, self.arrow.to_pandas())


def to_arrow(table: DataFrame) -> "pa.Table":
    import pyarrow as pa

    return pa.table(dict(table.items()))


def table_to_csv(table: DataFrame) -> bytes:
    """Write a table as a CSV file, with its missing values blank."""
    cells = table.astype(object).where(table.notna(), "")
    return to_csv(table.columns, cells.itertuples(index=False))


def built_once(build: Callable[P, Layered]) -> Callable[P, str]:
    """Turn a function that makes a chart without data into one that returns its spec, as JSON."""

    def spec(*arguments: P.args, **keywords: P.kwargs) -> str:
        from altair.utils.schemapi import debug_mode

        # Checking a spec against Vega-Lite's schema is slow, and the tests do it.
        with debug_mode(False):
            styled = build(*arguments, **keywords).configure(
                axis=_TYPE | _AXIS,
                legend=_TYPE | {"orient": "bottom", "padding": 0, "offset": 10, "labelLimit": 150},
                title={"fontSize": 20, "offset": 12, "subtitleFontSize": 13, "subtitleColor": INK},
                text={"color": INK, "fontSize": 14},
            )
            styled["data"] = {"name": DATA}
            return json.dumps(styled.to_dict(validate=False))

    # A spec is kept by how its arguments are written, since dicts and lists have no hash.
    return cached(LRUCache(512), key=lambda *arguments: repr(arguments), lock=Lock())(spec)


def table_of(rows: Iterable[Mapping[str, object]]) -> DataFrame:
    """Make a DataFrame from rows that each name their columns."""
    import pandas as pd

    return pd.DataFrame(list(rows))


def in_row_order(chart: Layered) -> "tuple[Layered, alt.EncodingSortField]":
    """Number a chart's rows, and return the sort that follows them.

    With `sort=None`, an axis keeps the order that it first saw, however the data change.
    """
    import altair as alt

    return chart.transform_window(row="row_number()"), alt.EncodingSortField("row", "min")


def colour_scale(colours: Mapping[str, str]) -> "alt.Scale":
    import altair as alt

    return alt.Scale(domain=list(colours), range=list(colours.values()))


def tooltip_of(columns: Iterable[str], number_formats: Mapping[str, str]) -> "list[alt.Tooltip]":
    import altair as alt

    return [
        alt.Tooltip(field=column, type="quantitative", format=number_formats[column])
        if column in number_formats
        else alt.Tooltip(field=column, type="nominal")
        for column in columns
    ]
