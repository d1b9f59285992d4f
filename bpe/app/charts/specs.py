"""Altair charts of pandas DataFrames.

Building a spec takes tens of milliseconds, so each is built once and a rerun passes only the data.
Altair and pandas are imported inside functions: a page without a chart does not wait for them.
Column names are our own words. A user's text belongs in cells and titles.
"""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import altair as alt
    import pandas as pd

Spec = dict[str, Any]  # Vega-Lite
Colours = tuple[tuple[str, str], ...]  # names, each with its colour

# A PNG is drawn without the page's styles, so the text colour comes from the chart's background.
INK: Any = {"expr": "luminance(background) > 0.5 ? '#1c2430' : '#e8ecf2'"}
DATA = "figures"  # what a spec calls its DataFrame
LONGEST_HOLLOW_BAR = 3  # times the longest solid bar


class Chart(NamedTuple):
    spec: Spec
    data: "pd.DataFrame"
    title: str
    subtitle: str  # the units and the text measured, so that a saved picture stands alone
    alt: str
    height: int = 320


def to_spec(chart: "alt.TopLevelMixin") -> Spec:
    """Return the spec of a chart that was made without data, in type that suits a projector."""
    text: dict[str, Any] = {"labelColor": INK, "titleColor": INK, "labelFontSize": 14}
    styled = (
        chart.properties(data={"name": DATA})
        .configure_axis(**text, titleFontSize=14, titlePadding=8, labelPadding=6)
        .configure_legend(**text, orient="bottom", padding=0, offset=10, labelLimit=150)
        .configure_title(fontSize=20, offset=12, subtitleFontSize=13, subtitleColor=INK)
        .configure_text(color=INK, fontSize=14)
    )
    # Checking a spec against Vega-Lite's schema is slow, and the tests do it.
    spec: Spec = styled.to_dict(validate=False)
    return spec


def bar_chart(
    data: "pd.DataFrame",
    name: str,
    value: str,
    *,
    colours: Mapping[str, str],
    title: str,
    subtitle: str,
    number_format: str = ",",
    log: bool = False,
    hollow: str = "",
) -> Chart:
    """Make a bar for each row, in order, with its value on it. The tooltip has every column.

    A bar is hollow where the column `hollow` is true. Such a bar is cut short if it would flatten
    the others.
    """
    spec = _bars(name, value, tuple(colours.items()), tuple(data), number_format, log, hollow)
    alt_text = f"Bar chart. {title}, by {name.lower()}. {subtitle}"
    row_height = max(26, min(46, 300 // max(1, len(data))))
    return Chart(spec, data, title, subtitle, alt_text, 110 + row_height * len(data))


@lru_cache(256)
def _bars(
    name: str,
    value: str,
    colours: Colours,
    columns: tuple[str, ...],
    number_format: str,
    log: bool,
    hollow: str,
) -> Spec:
    import altair as alt

    amount, is_hollow = f"datum[{value!r}]", f"datum[{hollow!r}]" if hollow else "false"
    is_cut = "false" if log else f"datum.most > 0 && {amount} > {LONGEST_HOLLOW_BAR} * datum.most"
    written = f"format({amount}, {number_format!r}) + ({is_cut} ? ' (off the scale)' : '')"
    rows = (
        alt.Chart()
        .transform_calculate(solid=f"{is_hollow} ? 0 : {amount}")
        .transform_joinaggregate(most="max(solid)")
        .transform_calculate(
            length=f"{is_cut} ? datum.most : {amount}",
            label=f"isValid({amount}) ? {written} : ''",
        )
        .encode(
            alt.Y(f"{name}:N", sort=None, title=None).axis(labelFontSize=17, labelLimit=130),
            alt.X("length:Q", axis=None).scale(type="symlog" if log else "linear", nice=False),
            tooltip=_tooltip(columns, {value: number_format}),
        )
    )
    bars = rows.mark_bar(strokeWidth=2).encode(
        alt.Color(f"{name}:N", scale=_colour_scale(colours), legend=None),
        alt.Stroke(f"{name}:N", scale=_colour_scale(colours), legend=None),
        fillOpacity=alt.condition(is_hollow, alt.value(0.08), alt.value(0.55)),
        strokeDash=alt.condition(is_hollow, alt.value([5, 4]), alt.value([1, 0])),
    )
    # A value stands inside a bar that reaches past the middle, and after any other.
    is_long = "scale('x', datum.length) > width / 2"
    values = rows.mark_text(
        align=alt.expr(f"{is_long} ? 'right' : 'left'"),
        dx=alt.expr(f"{is_long} ? -8 : 8"),
        fontSize=20,
        fontWeight=700,
        aria=False,
    ).encode(text="label:N")
    return to_spec(bars + values)


def line_chart(
    data: "pd.DataFrame",
    x: str,
    y: str,
    series: str,
    *,
    colours: Mapping[str, str],
    title: str,
    subtitle: str,
    number_format: str = ",",
    log_x: bool = False,
    log_y: bool = False,
    dashed: Collection[str] = (),
    marked: str = "",
) -> Chart:
    """Make a line for each name in the column `series`, or a dot if the name has one row.

    The rows where the column `marked` is true get a ring and their value. A log scale needs
    values above zero.
    """
    looks = tuple(colours.items()), tuple(dashed), marked
    spec = _lines(x, y, series, *looks, tuple(data), number_format, log_x, log_y)
    alt_text = f"Line chart. {title}: {y} against {x}, for {', '.join(colours)}. {subtitle}"
    return Chart(spec, data, title, subtitle, alt_text, 340 + 20 * (len(colours) // 2))


@lru_cache(256)
def _lines(
    x: str,
    y: str,
    series: str,
    colours: Colours,
    dashed: tuple[str, ...],
    marked: str,
    columns: tuple[str, ...],
    number_format: str,
    log_x: bool,
    log_y: bool,
) -> Spec:
    import altair as alt

    def position(column: str, log: bool, is_whole: bool) -> dict[str, Any]:
        # Vega would write 0.5 as "500m".
        labels = "datum.label == '' ? '' : format(datum.value, datum.value < 1e4 ? ',~f' : '~s')"
        step: dict[str, Any] = {"tickMinStep": 1} if is_whole and not log else {}
        return {
            "field": column,
            "type": "quantitative",
            "title": f"{column} (log scale)" if log else column,
            "scale": alt.Scale(type="log", nice=False, padding=12) if log else alt.Scale(),
            "axis": alt.Axis(labelExpr=labels, tickCount=5, labelSeparation=8, **step),
        }

    per_row = 4 if sum(len(name) for name, _ in colours[:4]) <= 20 and len(colours) <= 4 else 2
    legend = alt.Legend(title=None, columns=per_row, symbolOpacity=1) if len(colours) > 1 else None
    rows = alt.Chart().encode(
        alt.X(**position(x, log_x, True)),
        alt.Y(**position(y, log_y, number_format == ",")),
        tooltip=_tooltip(columns, {x: ",", y: number_format}),
    )
    coloured = rows.encode(alt.Color(f"{series}:N", scale=_colour_scale(colours), legend=legend))
    is_dashed = alt.FieldOneOfPredicate(field=series, oneOf=list(dashed))
    lines = coloured.mark_line(strokeWidth=3, aria=False).encode(
        strokeDash=alt.condition(is_dashed, alt.value([6, 5]), alt.value([1, 0]))
    )
    # The dots along a line are invisible, and there for the tooltip.
    dots = (
        coloured.transform_joinaggregate(points="count()", groupby=[series])
        .mark_circle(size=190)
        .encode(opacity=alt.condition("datum.points == 1", alt.value(0.9), alt.value(0)))
    )
    is_on_the_right = f"scale('x', datum[{x!r}]) > width / 2"
    dot_names = (
        rows.transform_joinaggregate(points="count()", groupby=[series])
        .transform_filter("datum.points == 1")
        .mark_text(
            align=alt.expr(f"{is_on_the_right} ? 'right' : 'left'"),
            dx=alt.expr(f"{is_on_the_right} ? -11 : 11"),
            aria=False,
        )
        .encode(alt.Text(f"{series}:N"))
    )
    if not marked:
        return to_spec(lines + dots + dot_names)
    is_marked = f"datum[{marked!r}]"
    ring = rows.transform_filter(is_marked).mark_point(
        size=190, strokeWidth=3, color=INK, opacity=1
    )
    value = (
        rows.transform_filter(is_marked)
        .mark_text(
            align=alt.expr(f"{is_on_the_right} ? 'right' : 'left'"),
            dy=alt.expr(f"scale('y', datum[{y!r}]) < 30 ? 20 : -18"),
            fontSize=16,
            fontWeight=700,
            aria=False,
        )
        .encode(alt.Text(f"{y}:Q", format=number_format))
    )
    return to_spec(lines + dots + dot_names + ring + value)


def _colour_scale(colours: Colours) -> "alt.Scale":
    import altair as alt

    return alt.Scale(domain=[name for name, _ in colours], range=[each for _, each in colours])


def _tooltip(columns: tuple[str, ...], number_formats: Mapping[str, str]) -> "list[alt.Tooltip]":
    import altair as alt

    return [
        alt.Tooltip(field=column, type="quantitative", format=number_formats[column])
        if column in number_formats
        else alt.Tooltip(field=column, type="nominal")
        for column in columns
    ]
