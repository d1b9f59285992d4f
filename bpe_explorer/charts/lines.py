"""Line charts."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from bpe_explorer.charts.chart import INK, Chart, Colours, Spec, colour_scale, to_spec, tooltip_of

if TYPE_CHECKING:
    import pandas as pd


def spread(last: int, points: int = 30) -> list[int]:
    """Choose whole numbers from 0 to `last` to plot. They are dense where curves bend, near 0."""
    even = {round(last * index / points) for index in range(points + 1)}
    return sorted(even | {round(last ** (index / points)) for index in range(1, points + 1)})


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
        step: dict[str, Any] = {"tickMinStep": 1} if is_whole and not log else {}
        # A log axis has many ticks without a label, which get no grid line.
        grid: Any = {"condition": {"test": "datum.label == ''", "value": 0}, "value": 1}
        is_blank = "datum.label == ''" + (" || datum.value % 1" if is_whole else "")
        labels = f"{is_blank} ? '' : format(datum.value, ',~f')"
        return {
            "field": column,
            "type": "quantitative",
            "title": f"{column} (log scale)" if log else column,
            "scale": alt.Scale(type="log", nice=False, padding=12)
            if log
            else alt.Scale(nice=column == y),
            "axis": alt.Axis(
                labelExpr=labels, tickCount=5, labelSeparation=8, gridOpacity=grid, **step
            ),
        }

    per_row = 4 if sum(len(name) for name, _ in colours[:4]) <= 20 and len(colours) <= 4 else 2
    legend = alt.Legend(title=None, columns=per_row, symbolOpacity=1) if len(colours) > 1 else None
    rows = alt.Chart().encode(
        alt.X(**position(x, log_x, True)),
        alt.Y(**position(y, log_y, number_format == ",")),
        tooltip=tooltip_of(
            [each for each in columns if each != marked], {x: ",", y: number_format}
        ),
    )
    coloured = rows.encode(alt.Color(f"{series}:N", scale=colour_scale(colours), legend=legend))
    is_dashed = alt.FieldOneOfPredicate(field=series, oneOf=list(dashed))
    # Where two dashed lines coincide, the dashes of one fill the gaps of the other.
    offset = alt.expr(f"6 * indexof(domain('color'), datum[{series!r}])")
    lines = coloured.mark_line(strokeWidth=3, strokeDashOffset=offset, aria=False).encode(
        strokeDash=alt.condition(is_dashed, alt.value([6, 6]), alt.value([1, 0]))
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
