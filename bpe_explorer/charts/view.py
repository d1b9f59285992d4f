"""Charts on a page."""

import textwrap
from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

import streamlit as st

from bpe_explorer.charts.chart import DATA, Chart
from bpe_explorer.server.files import download, table_to_csv
from bpe_explorer.server.widgets import bind_widget

if TYPE_CHECKING:
    import pandas as pd

SUBTITLE_WIDTH = 50  # characters that fit a phone: Vega does not wrap text
NARROWEST = 300  # pixels
D_MODELS = (64, 128, 256, 512, 768, 1024, 2048, 4096, 8192)


class HasDModel(Protocol):
    d_model: int


def show_chart(chart: Chart, subtitle_lines: int = 0) -> None:
    """Draw a chart, with Streamlit's toolbar for its data, a PNG and the full screen."""
    subtitle = _subtitle_of(chart)
    subtitle += [" "] * (subtitle_lines - len(subtitle))
    spec = chart.spec | {
        "datasets": {DATA: chart.data},
        "title": {"text": chart.title, "subtitle": subtitle, "frame": "bounds"},
        "padding": {"left": 4, "top": 4, "right": 12, "bottom": 8},
    }
    st.vega_lite_chart(spec=spec, width="stretch", height=chart.height, alt=chart.alt)


def show_chart_row(*charts: Chart) -> None:
    """Draw charts side by side, or one under another where the screen is narrow."""
    subtitle_lines = max(len(_subtitle_of(chart)) for chart in charts)  # so that they line up
    with st.grid(len(charts), min_column_width=NARROWEST, gap="small"):
        for chart in charts:
            show_chart(chart, subtitle_lines)


def _subtitle_of(chart: Chart) -> list[str]:
    lines = chart.subtitle.splitlines()
    return [part for line in lines for part in textwrap.wrap(line, SUBTITLE_WIDTH)]


def show_table(table: "pd.DataFrame", *hidden: str, percent: Collection[str] = ()) -> None:
    """Draw a table of figures, without the columns that the page gives in other places."""
    number = st.column_config.NumberColumn
    formats: dict[str, Any] = dict.fromkeys(hidden)
    for column in table.select_dtypes("number").columns.difference(list(hidden)):
        is_whole = table[column].dtype.kind == "i"
        formats[column] = number(
            format="percent" if column in percent else "localized" if is_whole else "%.2f",
            step=0.001 if column in percent else None,
        )
    table = table.round(dict.fromkeys(percent, 3))  # Streamlit would cut 16.67% to 16.6%
    st.dataframe(table, hide_index=True, column_config=formats, placeholder="–", height="content")


def download_table(
    filename: str, table: "pd.DataFrame", label: str = "Download the figures (CSV)"
) -> None:
    """Offer a table as a CSV file."""
    download(filename, table_to_csv(table), label, size="small")


def choose_d_model(owner: HasDModel) -> int:
    """Draw a control for the length of a token's row in the embedding table."""
    d_model = owner.d_model if owner.d_model in D_MODELS else 768
    st.select_slider(
        "Numbers in each token's embedding (d_model)",
        D_MODELS,
        width=340,
        **bind_widget("d_model", d_model, partial(setattr, owner, "d_model")),
    )
    return d_model
