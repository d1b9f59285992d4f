"""What every chart is: an Altair spec and a pandas DataFrame.

Building a spec takes tens of milliseconds, so each is built once and a rerun passes only the data.
The libraries are imported inside functions: a page without a chart does not wait for them.
Column names are our own words. A user's text belongs in cells and titles.
"""

import json
from collections.abc import Iterable, Mapping
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

from cachetools import LRUCache, cached

if TYPE_CHECKING:
    import altair as alt
    import pandas as pd
    import pyarrow as pa

DataFrame: TypeAlias = "pd.DataFrame"  # for annotations, which need not load pandas
Spec = str  # Vega-Lite, as JSON
Layers = TypeVar("Layers", "alt.Chart", "alt.LayerChart")

# A PNG is drawn without the page's styles, so the text colour comes from the chart's background.
INK: Any = {"expr": "luminance(background) > 0.5 ? '#1c2430' : '#e8ecf2'"}
DATA = "figures"  # what a spec calls its DataFrame
LOSES_TEXT = "⚠"

# A spec is kept by how its arguments are written, since dicts and lists have no hash.
built_once = cached(LRUCache(512), key=lambda *arguments: repr(arguments), lock=Lock())


class Chart:
    """It holds its data as Arrow, which is what a browser is sent, so a class converts it once."""

    def __init__(
        self, spec: Spec, data: DataFrame, title: str, subtitle: str, alt: str, height: int
    ) -> None:
        self.spec, self.arrow, self.title, self.alt = spec, to_arrow(data), title, alt
        self.subtitle = subtitle  # the units and the text measured, so a saved picture stands alone
        self.height = height  # without the subtitle

    @property
    def data(self) -> DataFrame:
        return cast(DataFrame, self.arrow.to_pandas())


def to_arrow(table: DataFrame) -> "pa.Table":
    import pyarrow as pa

    return pa.Table.from_pandas(table, preserve_index=False)


def to_spec(chart: "alt.TopLevelMixin") -> Spec:
    """Return the spec of a chart that was made without data, in type that suits a projector."""
    text: dict[str, Any] = {"labelColor": INK, "titleColor": INK, "labelFontSize": 14}
    styled = (
        chart.properties(data={"name": DATA})
        .configure_axis(**text, titleFontSize=14, titlePadding=8, labelPadding=6, labelFlush=False)
        .configure_legend(**text, orient="bottom", padding=0, offset=10, labelLimit=150)
        .configure_title(fontSize=20, offset=12, subtitleFontSize=13, subtitleColor=INK)
        .configure_text(color=INK, fontSize=14)
    )
    # Checking a spec against Vega-Lite's schema is slow, and the tests do it.
    return json.dumps(styled.to_dict(validate=False))


def table_of(rows: Iterable[Mapping[str, object]]) -> DataFrame:
    """Make a DataFrame from rows that each name their columns."""
    import pandas as pd

    return pd.DataFrame(list(rows))


def in_row_order(chart: Layers) -> "tuple[Layers, alt.EncodingSortField]":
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
