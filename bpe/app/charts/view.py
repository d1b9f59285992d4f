"""Altair charts. Building one is slow, so each is built once and given its rows afterwards."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any, Literal, Protocol

import altair as alt
import pyarrow as pa
import streamlit as st

from bpe.app.server.widgets import showing
from bpe.app.stepper.bundles import figure_bundle
from bpe.app.stepper.figures import Figure
from bpe.app.stepper.view import show_figures

CHART_FILES = ("charts/web/charts.css", "charts/web/plot.js", "charts/web/charts.js")
CHARTS = figure_bundle("charts", *CHART_FILES)
D_MODELS = (64, 128, 256, 512, 768, 1024, 2048, 4096, 8192)


class HasDModel(Protocol):
    d_model: int


def show_charts(*figures: Figure, key: str) -> None:
    """Charts, and any pictures of tokens that go with them."""
    show_figures(*figures, key=key, bundle=CHARTS)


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


Spec = dict[str, Any]
Row = dict[str, Any]
ScaleType = Literal["linear", "log"]

COLOURS = {
    "character": "#3d7fd1",
    "byte": "#9368d8",
    "word": "#d4761a",
    "bpe": "#14917c",
    "GPT-2": "#d1508a",
    "SmolLM2": "#8c8c1e",
    "mBERT": "#2596b5",
    "T5": "#a3765a",
}
NEUTRAL = "#7f8a9b"
INK = "currentColor"  # the page's text colour, in either theme

_ROWS = alt.Chart(alt.NamedData("rows"))
_OWN_COLOUR = alt.Color("colour:N", scale=None)


def display_name(tokenizer: str) -> str:
    return "BPE" if tokenizer == "bpe" else tokenizer


def show(spec: Spec, rows: Sequence[Row], description: str, height: int = 260) -> None:
    if rows:
        datasets = {"rows": pa.Table.from_pylist(list(rows))}
        st.vega_lite_chart(spec=spec | {"datasets": datasets}, height=height, alt=description)


def _axis(title: str, scale: ScaleType) -> alt.Axis:
    if scale == "log":
        # Only the powers of ten are labelled.
        labels = "test(/^10*$/, '' + datum.value) ? format(datum.value, '~s') : ''"
        return alt.Axis(title=title, labelExpr=labels, labelOverlap=False, grid=False)
    labels = "format(datum.value, datum.value < 10000 ? ',' : '~s')"
    return alt.Axis(title=title, labelExpr=labels, tickCount=4, tickMinStep=1)


@cache
def bars(title: str, subtitle: str, scale: ScaleType = "linear") -> Spec:
    """Rows: name, value, label, colour, and optionally `reach`, to share a scale between charts."""
    is_log = scale == "log"
    x_scale = alt.Scale(type="log", domainMin=1, nice=False) if is_log else alt.Scale(nice=False)
    base = _ROWS.encode(
        x=alt.X("value:Q", scale=x_scale, axis=None, stack=None),
        y=alt.Y(
            "name:N",
            sort=None,
            axis=alt.Axis(title=None, labelColor=INK, labelFontSize=13, labelOverlap=False),
        ),
        tooltip=[alt.Tooltip("name:N", title=" "), alt.Tooltip("label:N", title=title)],
    )
    filled = base.mark_bar(cornerRadiusEnd=3).encode(color=_OWN_COLOUR, x2=alt.datum(int(is_log)))
    labels = base.mark_text(align="left", dx=5, color=INK, fontSize=13).encode(text="label:N")
    reach = base.mark_point(opacity=0, aria=False).encode(x="reach:Q")
    return _finish(alt.layer(filled, labels, reach), title, subtitle)


@cache
def lines(
    title: str, subtitle: str, x: str, y: str, x_scale: ScaleType, y_scale: ScaleType
) -> Spec:
    """Rows: name, x, y, colour, label, and role: "line", "point" or "marked"."""
    base = _ROWS.encode(
        x=alt.X(
            "x:Q",
            scale=alt.Scale(type=x_scale, padding=44 if x_scale == "log" else 14, nice=False),
            axis=_axis(x, x_scale),
        ),
        y=alt.Y("y:Q", scale=alt.Scale(type=y_scale), axis=_axis(y, y_scale)),
        tooltip=[
            alt.Tooltip("name:N", title=" "),
            alt.Tooltip("x:Q", title=x, format=",.2~f"),
            alt.Tooltip("y:Q", title=y, format=",.2~f"),
        ],
    )
    line = base.mark_line(strokeWidth=2.5).encode(color=_OWN_COLOUR, detail="name:N")
    point = base.mark_circle(size=110, opacity=1).encode(color=_OWN_COLOUR)
    ring = base.mark_point(size=260, color=INK, strokeWidth=2, opacity=1)
    label = base.mark_text(
        color=INK,
        fontSize=13,
        align=alt.expr(
            "datum.side == 'left' ? 'right' : datum.side == 'right' ? 'left' : 'center'"
        ),
        dx=alt.expr("datum.side == 'left' ? -12 : datum.side == 'right' ? 12 : 0"),
        dy=alt.expr("datum.side == 'above' ? -14 : datum.side == 'below' ? 16 : 0"),
    ).encode(text="label:N")
    return _finish(
        alt.layer(
            line.transform_filter("datum.role == 'line'"),
            point.transform_filter("datum.role == 'point'"),
            ring.transform_filter("datum.role == 'marked'"),
            label.transform_filter("datum.label != ''"),
        ),
        title,
        subtitle,
    )


@cache
def histogram(title: str, subtitle: str, x: str, y: str) -> Spec:
    """Rows: name and value."""
    base = _ROWS.encode(
        x=alt.X("name:N", sort=None, axis=alt.Axis(title=x, labelAngle=0, labelOverlap=True)),
        y=alt.Y("value:Q", axis=_axis(y, "linear")),
        tooltip=[alt.Tooltip("name:N", title=x), alt.Tooltip("value:Q", title=y, format=",")],
    )
    return _finish(
        alt.layer(base.mark_bar(color=COLOURS["bpe"], cornerRadiusEnd=3)), title, subtitle
    )


@cache
def before_and_after(title: str, subtitle: str, before: str, after: str) -> Spec:
    """Rows: name, before, after and label."""
    base = _ROWS.encode(
        y=alt.Y(
            "name:N",
            sort=None,
            axis=alt.Axis(title=None, labelColor=INK, labelFontSize=13, labelOverlap=False),
        ),
    )
    x_axis = alt.Axis(title=None, labelExpr="datum.value + '×'", tickMinStep=1)
    link = base.mark_rule(color=NEUTRAL).encode(x=alt.X("before:Q", axis=x_axis), x2="after:Q")
    legend = alt.Legend(title=None, orient="top", labelColor=INK)
    ends = (
        base.transform_fold(["before", "after"])
        .transform_calculate(series=f"datum.key == 'before' ? '{before}' : '{after}'")
        .mark_point(size=90, filled=True, opacity=1)
        .encode(
            x="value:Q",
            color=alt.Color(
                "series:N",
                scale=alt.Scale(domain=[before, after], range=[NEUTRAL, COLOURS["bpe"]]),
                legend=legend,
            ),
            shape=alt.Shape(
                "series:N",
                scale=alt.Scale(domain=[before, after], range=["square", "circle"]),
                legend=legend,
            ),
        )
    )
    label = (
        base.transform_calculate(end="max(datum.before, datum.after)")
        .mark_text(align="left", dx=10, color=INK, fontSize=13)
        .encode(x="end:Q", text="label:N")
    )
    return _finish(alt.layer(link, ends, label), title, subtitle)


def _finish(chart: alt.LayerChart | alt.FacetChart, title: str, subtitle: str) -> Spec:
    heading = alt.Title(
        title, subtitle=subtitle, fontSize=15, subtitleColor=INK, subtitleFontSize=12, offset=10
    )
    spec: Spec = (
        chart.properties(title=heading)
        .configure_axis(labelColor=INK, titleColor=INK)
        .to_dict(validate=False)
    )
    spec["config"].pop("view", None)  # Altair's default size, which would override the page's
    return spec


def bar(name: str, value: float, label: str, colour: str, reach: float | None = None) -> Row:
    value = value if value == value else 0  # a NaN ratio has no bar
    return {
        "name": name,
        "value": float(value),
        "label": label,
        "colour": colour,
        "reach": float(reach or value),
    }


def dot(
    name: str, x: float, y: float, role: str = "line", label: str = "", side: str = "above"
) -> Row:
    colour = COLOURS.get(name, COLOURS["bpe"])
    return {
        "name": display_name(name),
        "x": float(x),
        "y": float(y),
        "colour": colour,
        "role": role,
        "label": label,
        "side": side,
    }
