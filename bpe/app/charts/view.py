"""Charts on a page."""

import textwrap
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Protocol

import streamlit as st
from msgspec import Raw

from bpe.app.charts.specs import DATA, Chart
from bpe.app.server.bundles import Bundle
from bpe.app.server.components import mount
from bpe.app.server.files import download
from bpe.app.server.spreadsheet import table_to_csv
from bpe.app.server.widgets import showing
from bpe.app.stepper.bundles import figure_bundle
from bpe.app.stepper.figures import Figure

if TYPE_CHECKING:
    import pandas as pd

SUBTITLE_WIDTH = 50  # characters that fit a phone: Vega does not wrap text
NARROWEST = 300  # pixels
CHART_FILES = ("charts/web/charts.css", "charts/web/plot.js", "charts/web/charts.js")
CHARTS = figure_bundle("charts", *CHART_FILES)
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


def download_table(filename: str, table: Callable[[], "pd.DataFrame"]) -> None:
    """Offer a page's figures as a CSV file, which is made only on a click."""
    download(filename, lambda: table_to_csv(table()), "Download the figures (CSV)", size="small")


def show_charts(*figures: Figure | bytes, key: str, bundle: Bundle = CHARTS) -> None:
    """Charts, and any pictures of tokens that go with them. Bytes are a `packed` figure."""
    mount(bundle, [Raw(each) if isinstance(each, bytes) else each for each in figures], key)


def choose_d_model(owner: HasDModel) -> int:
    """The length of a token's row in the embedding table."""
    d_model = owner.d_model if owner.d_model in D_MODELS else 768
    st.select_slider(
        "Numbers in each token's embedding (d_model)",
        D_MODELS,
        width=340,
        **showing("d_model", d_model, partial(setattr, owner, "d_model")),
    )
    return d_model
