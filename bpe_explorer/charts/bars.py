"""Bar charts."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from bpe_explorer.charts.chart import (
    LOSES_TEXT,
    Chart,
    Layered,
    built_once,
    colour_scale,
    in_row_order,
    table_of,
    tooltip_of,
)

LONGEST_HOLLOW_BAR = 3  # times the longest solid bar
SCALE_WORDS = {"k": "thousand", "M": "million", "G": "billion", "T": "trillion"}


class Bars(NamedTuple):
    """A bar for each row, in order, with its value on it. The tooltip has the other columns."""

    name: str  # a column, as are `value`, `hollow`, `series` and `remark`
    value: str
    colours: Mapping[str, str]
    number_format: str = ","
    log: bool = False  # this scale has no zero for a bar to start from, so it gets dots and an axis
    hollow: str = ""  # where it is true. Such a bar is cut short if it would flatten the others.
    series: str = ""  # each name has one bar for each of its values
    remark: str = ""  # its words stand under each value

    def chart(self, rows: Iterable[Mapping[str, object]], title: str, subtitle: str) -> Chart:
        data = table_of(rows)
        row_height = max(34 if self.remark else 20, min(40, 280 // max(1, len(data))))
        spec = _spec(self, list(data.columns), 20 if row_height > 34 else 14)
        alt_text = f"Bar chart. {title}, by {self.name.lower()}. {subtitle}"
        return Chart(spec, data, title, subtitle, alt_text, 80 + row_height * len(data))


@built_once
def _spec(bars: Bars, columns: list[str], font_size: int) -> Layered:
    import altair as alt

    name, value, colours, number_format, log, hollow, series, remark = bars
    amount, is_hollow = f"datum[{value!r}]", f"datum[{hollow!r}]" if hollow else "false"
    is_cut = "false" if log else f"datum.most > 0 && {amount} > {LONGEST_HOLLOW_BAR} * datum.most"
    cut_sign = "(width > 190 ? ' (off the scale)' : ' »')"
    number = f"format({amount}, {number_format!r})"
    for prefix, word in SCALE_WORDS.items() if number_format.endswith("s") else ():
        number = f"replace({number}, '{prefix}', ' {word}')"
    written = f"{number} + ({is_cut} ? {cut_sign} : '')"
    # A bar can be too short to look hollow.
    is_thin = "false" if log else f"{is_hollow} && {amount} < 0.05 * datum.most"
    written += f" + ({is_thin} ? ' {LOSES_TEXT}' : '')"
    numbered, order = in_row_order(alt.LayerChart())
    # Bars leave the same room as the axis takes, so that charts side by side line up.
    axis = alt.Axis(
        title=None, minExtent=22, maxExtent=22, labels=log, grid=log, tickCount=3, format="~s"
    )
    rows = (
        numbered.transform_calculate(solid=f"{is_hollow} ? 0 : {amount}")
        .transform_joinaggregate(most="max(solid)")
        .transform_calculate(
            length=f"max({int(log)}, {is_cut} ? 1.15 * datum.most : {amount})",
            label=f"isValid({amount}) ? {written} : ''",
        )
        .encode(
            alt.Y(f"{name}:N", sort=order, title=None).axis(
                labelFontSize=17 if font_size > 17 else alt.Undefined, labelLimit=210
            ),
            alt.X("length:Q", axis=axis).scale(type="log" if log else "linear", nice=log),
            tooltip=tooltip_of(
                (each for each in columns if each not in (hollow, remark)), {value: number_format}
            ),
        )
    )
    if series:
        rows = rows.encode(alt.YOffset(f"{series}:N", sort=None))
    coloured_by, scale = f"{series or name}:N", colour_scale(colours)
    legend = alt.Legend(title=None, orient="top", labelLimit=300) if series else None
    look: dict[str, Any] = {
        "fillOpacity": alt.expr(f"{is_hollow} ? 0.08 : 0.55"),
        "strokeDash": alt.expr(f"{is_hollow} ? [5, 4] : [1, 0]"),
        "strokeWidth": 2,
    }
    shapes = (
        alt.Chart().mark_point(size=260, filled=True, opacity=1, **look)
        if log
        else alt.Chart().mark_bar(**look)
    ).encode(
        alt.Color(coloured_by, scale=scale, legend=legend),
        alt.Stroke(coloured_by, scale=scale, legend=None),
    )
    # A value stands before a dot or a bar's end that is past the middle, and after any other.
    gap = 15 if log else 8
    is_long = "scale('x', datum.length) > width / 2"
    place: dict[str, Any] = {
        "align": alt.expr(f"{is_long} ? 'right' : 'left'"),
        "dx": alt.expr(f"{is_long} ? -{gap} : {gap}"),
        "aria": False,
    }
    raised = alt.expr(f"datum[{remark!r}] ? -6 : 0")
    values = alt.Chart().mark_text(**place, dy=raised, fontSize=font_size, fontWeight=700)
    rows.layer = [shapes, values.encode(alt.Text("label:N"))]
    if remark:
        words = alt.Chart(name="remarks").mark_text(**place, dy=font_size // 2 - 1, fontSize=12)
        rows.layer.append(words.encode(alt.Text(f"{remark}:N")))
    return rows
