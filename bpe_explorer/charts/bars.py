"""Bar charts."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from bpe_explorer.charts.chart import Chart, Colours, Spec, colour_scale, to_spec, tooltip_of

if TYPE_CHECKING:
    import pandas as pd

LONGEST_HOLLOW_BAR = 3  # times the longest solid bar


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
    series: str = "",
) -> Chart:
    """Make a bar for each row, in order, with its value on it. The tooltip has the other columns.

    A bar is hollow where the column `hollow` is true. Such a bar is cut short if it would flatten
    the others. With `series`, each name has one bar for each value of that column.
    """
    row_height = max(20, min(46, 300 // max(1, len(data))))
    looks = tuple(colours.items()), hollow, series, 20 if row_height > 30 else 14
    spec = _bars(name, value, *looks, tuple(data), number_format, log)
    alt_text = f"Bar chart. {title}, by {name.lower()}. {subtitle}"
    return Chart(spec, data, title, subtitle, alt_text, 110 + row_height * len(data))


@lru_cache(256)
def _bars(
    name: str,
    value: str,
    colours: Colours,
    hollow: str,
    series: str,
    font_size: int,
    columns: tuple[str, ...],
    number_format: str,
    log: bool,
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
            length=f"{is_cut} ? 1.15 * datum.most : {amount}",
            label=f"isValid({amount}) ? {written} : ''",
        )
        .encode(
            alt.Y(f"{name}:N", sort=None, title=None).axis(
                labelFontSize=min(font_size, 17), labelLimit=210
            ),
            alt.X("length:Q", axis=None).scale(type="symlog" if log else "linear", nice=False),
            tooltip=tooltip_of(
                (each for each in columns if each != hollow), {value: number_format}
            ),
        )
    )
    if series:
        rows = rows.encode(alt.YOffset(f"{series}:N", sort=None))
    coloured_by, scale = f"{series or name}:N", colour_scale(colours)
    legend = alt.Legend(title=None, orient="top", labelLimit=300) if series else None
    bars = rows.mark_bar(strokeWidth=2).encode(
        alt.Color(coloured_by, scale=scale, legend=legend),
        alt.Stroke(coloured_by, scale=scale, legend=None),
        fillOpacity=alt.condition(is_hollow, alt.value(0.08), alt.value(0.55)),
        strokeDash=alt.condition(is_hollow, alt.value([5, 4]), alt.value([1, 0])),
    )
    # A value stands inside a bar that reaches past the middle, and after any other.
    is_long = "scale('x', datum.length) > width / 2"
    values = rows.mark_text(
        align=alt.expr(f"{is_long} ? 'right' : 'left'"),
        dx=alt.expr(f"{is_long} ? -8 : 8"),
        fontSize=font_size,
        fontWeight=700,
        aria=False,
    ).encode(text="label:N")
    return to_spec(bars + values)
