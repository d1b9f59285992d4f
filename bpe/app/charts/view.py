"""Charts on a page."""

from functools import partial
from typing import Protocol

import streamlit as st
from msgspec import Raw

from bpe.app.server.bundles import Bundle
from bpe.app.server.components import mount
from bpe.app.server.widgets import showing
from bpe.app.stepper.bundles import figure_bundle
from bpe.app.stepper.figures import Figure

CHART_FILES = ("charts/web/charts.css", "charts/web/plot.js", "charts/web/charts.js")
CHARTS = figure_bundle("charts", *CHART_FILES)
D_MODELS = (64, 128, 256, 512, 768, 1024, 2048, 4096, 8192)


class HasDModel(Protocol):
    d_model: int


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
