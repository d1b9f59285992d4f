"""Charts on a page."""

import json
import textwrap
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import streamlit as st

from bpe_explorer.charts.chart import DATA, Chart, DataFrame, table_to_csv, to_arrow
from bpe_explorer.server.files import download
from bpe_explorer.server.navigation import is_projecting
from bpe_explorer.server.widgets import bind_field

if TYPE_CHECKING:
    import pyarrow as pa

SUBTITLE_WIDTH = 50  # characters that fit a phone: Vega does not wrap text
PROJECTED_WIDTH = 40  # characters that fit a third of a projector
SUBTITLE_LINE = 15  # pixels
NARROWEST = 300  # pixels
PROJECTED_TYPE = {"labelFontSize": 18, "titleFontSize": 18}  # before the zoom
NARROWEST_PROJECTED = 220  # less than projector.css allows, so that no zoom breaks the row
LOWEST_PROJECTED = 290  # pixels, before the zoom
LONGEST_TABLE = 20  # rows, past which it scrolls
D_MODELS = (64, 128, 256, 512, 768, 1024, 2048, 4096, 8192)


class HasDModel(Protocol):
    d_model: int


class Table(NamedTuple):
    """Figures that are ready to draw and to download, and so worth caching."""

    shown: "pa.Table"
    formats: dict[str, Any]
    csv: bytes


def show_chart(chart: Chart, subtitle_lines: int = 0) -> None:
    """Draw a chart, with Streamlit's toolbar for its data, a PNG and the full screen."""
    spec, subtitle, height = json.loads(chart.spec), _subtitle_of(chart), chart.height
    if is_projecting():
        for part in "axis", "legend":
            spec["config"][part] |= PROJECTED_TYPE
        height = max(height, LOWEST_PROJECTED)
        if not subtitle_lines:  # a chart that stands alone has the width for one line
            lines = (line.rstrip(".") for line in chart.subtitle.splitlines())
            subtitle = textwrap.wrap(" · ".join(lines), 2 * SUBTITLE_WIDTH)
    subtitle = subtitle + [" "] * (subtitle_lines - len(subtitle))
    spec |= {
        "datasets": {DATA: chart.arrow},
        "title": {"text": chart.title, "subtitle": subtitle, "frame": "bounds"},
        "padding": {"left": 4, "top": 4, "right": 12, "bottom": 8},
    }
    height += SUBTITLE_LINE * len(subtitle)
    st.vega_lite_chart(spec=spec, width="stretch", height=height, alt=chart.alt)


def show_chart_row(*charts: Chart) -> None:
    """Draw charts side by side, or one under another where the screen is narrow."""
    subtitle_lines = max(len(_subtitle_of(chart)) for chart in charts)  # so that they line up
    narrowest = NARROWEST_PROJECTED if is_projecting() else NARROWEST
    with st.grid(len(charts), min_column_width=narrowest, gap="small"):
        for chart in charts:
            show_chart(chart, subtitle_lines)


def _subtitle_of(chart: Chart) -> list[str]:
    return _wrapped(chart.subtitle, PROJECTED_WIDTH if is_projecting() else SUBTITLE_WIDTH)


@lru_cache(256)
def _wrapped(subtitle: str, width: int) -> list[str]:
    return [part for line in subtitle.splitlines() for part in textwrap.wrap(line, width)]


def finished_table(table: DataFrame, *hidden: str, percent: Collection[str] = ()) -> Table:
    """Format a table of figures. The `hidden` columns are only in its download."""
    shown = table.drop(columns=list(hidden))
    formats = {
        str(column): st.column_config.NumberColumn(
            format="percent" if column in percent else "localized" if kind.kind == "i" else "%.2f",
            step=0.001 if column in percent else None,
        )
        for column, kind in shown.select_dtypes("number").dtypes.items()
    }
    shown = shown.round(dict.fromkeys(percent, 3))  # Streamlit would cut 16.67% to 16.6%
    return Table(to_arrow(shown), formats, table_to_csv(table))


def show_table(table: Table, filename: str, content: str = "the figures") -> None:
    """Draw a table, and offer it as a file."""
    st.dataframe(
        table.shown,
        hide_index=True,
        column_config=table.formats,
        placeholder="–",
        height="content" if len(table.shown) <= LONGEST_TABLE else "auto",
    )
    download_csv(filename, table.csv, content)


def fold(label: str, name: str, content: Callable[[], object]) -> None:
    """Draw something that costs nothing until it is unfolded."""
    expander = st.expander(label, key=f"fold_{name}", on_change="rerun")
    if expander.open:
        with expander:
            content()


def download_csv(filename: str, csv: bytes, content: str = "the figures") -> None:
    download(filename, csv, f"Download {content} (CSV)", size="small")


def choose_d_model(owner: HasDModel) -> int:
    """Draw a control for the length of a token's row in the embedding table."""
    d_model = owner.d_model if owner.d_model in D_MODELS else 768
    label = "Numbers in each token's embedding (d_model)"
    st.select_slider(label, D_MODELS, width=340, **bind_field(owner, "d_model", shown=d_model))
    return d_model
