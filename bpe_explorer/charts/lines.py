"""Line charts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from bpe_explorer.charts.chart import (
    INK,
    LOSES_TEXT,
    Chart,
    Layered,
    built_once,
    colour_scale,
    table_of,
    tooltip_of,
)

if TYPE_CHECKING:
    import altair as alt

Points = Iterable[tuple[str, int, float]]  # a tokenizer, x and y
SERIES, MARKED = "Tokenizer", "Current"  # columns
NAME_HEIGHT = 18  # pixels


def spread(last: int, points: int = 30) -> list[int]:
    """Choose whole numbers from 0 to `last` to plot. They are dense where curves bend, near 0."""
    even = {round(last * index / points) for index in range(points + 1)}
    return sorted(even | {round(last ** (index / points)) for index in range(1, points + 1)})


class Lines(NamedTuple):
    """A line for each tokenizer that the points name, or a dot if it has only one."""

    x: str
    y: str
    colours: Mapping[str, str]
    number_format: str = ","
    log_x: bool = False  # which needs values above zero
    log_y: bool = False
    dashed: Sequence[str] = ()
    lossy: Sequence[str] = ()  # these get a warning sign, and their dots are hollow
    height: int = 330

    def chart(
        self, points: Points, title: str, subtitle: str, marked: tuple[str, int] | None = None
    ) -> Chart:
        """Plot the points. The one with the `marked` name and x gets a diamond and its value."""
        data = table_of(
            {SERIES: name, self.x: x, self.y: y} | ({MARKED: (name, x) == marked} if marked else {})
            for name, x, y in points
        )
        shown = f"{self.y} against {self.x}, for {', '.join(self.colours)}"
        alt_text = f"Line chart. {title}: {shown}. {subtitle}"
        height = max(self.height, 130 + NAME_HEIGHT * len(self.colours))
        return Chart(_spec(self, bool(marked)), data, title, subtitle, alt_text, height)


@built_once
def _spec(look: Lines, is_marked: bool) -> Layered:
    import altair as alt

    x, y, colours, number_format, log_x, log_y, dashed, lossy, _ = look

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

    rows = alt.Chart().encode(
        alt.X(**position(x, log_x, True)),
        alt.Y(**position(y, log_y, number_format == ",")),
        tooltip=tooltip_of((SERIES, x, y), {x: ",", y: number_format}),
    )
    colour = alt.Color(f"{SERIES}:N", scale=colour_scale(colours), legend=None)
    is_dashed, is_lossy = (
        alt.FieldOneOfPredicate(field=SERIES, oneOf=list(names)) for names in (dashed, lossy)
    )
    # Where two dashed lines coincide, the dashes of one fill the gaps of the other.
    offset = alt.expr(f"6 * indexof(domain('color'), datum[{SERIES!r}])")
    lines = rows.mark_line(strokeDashOffset=offset, aria=False).encode(
        colour,
        strokeDash=alt.condition(is_dashed, alt.value([6, 6]), alt.value([1, 0])),
        strokeWidth=alt.condition(is_dashed, alt.value(2), alt.value(3.5)),
    )
    # The dots along a line are invisible, and there for the tooltip.
    dots = (
        rows.transform_joinaggregate(points="count()", groupby=[SERIES])
        .mark_point(size=150, strokeWidth=2, fill=alt.expr(f"scale('color', datum[{SERIES!r}])"))
        .encode(
            colour,
            opacity=alt.condition("datum.points == 1", alt.value(1), alt.value(0)),
            fillOpacity=alt.condition(is_lossy, alt.value(0), alt.value(1)),
        )
    )
    layers = lines + dots
    if len(colours) > 1:
        layers += _names(x, y, colour, is_lossy)
    if is_marked:
        current = rows.transform_filter(f"datum[{MARKED!r}]")
        layers += current.mark_point(shape="diamond", filled=True, size=220, color=INK, opacity=1)
        layers += current.mark_text(
            align=alt.expr(f"scale('x', datum[{x!r}]) > width / 2 ? 'right' : 'left'"),
            dy=alt.expr(f"scale('y', datum[{y!r}]) < 30 ? 20 : -18"),
            fontSize=16,
            fontWeight=700,
            aria=False,
        ).encode(alt.Text(f"{y}:Q", format=number_format))
    return layers


def _names(
    x: str, y: str, colour: "alt.Color", is_lossy: "alt.FieldOneOfPredicate"
) -> "alt.LayerChart":
    """Write the names in the right margin, each joined to the end of its line.

    From the top, a name moves down until it clears the one above, but leaves room for the rest.
    This is done in pixels, so that it holds at any size.
    """
    import altair as alt

    room_below = f"{NAME_HEIGHT} * (datum.names - datum.place)"
    ends = (
        alt.Chart()
        .transform_joinaggregate(last=f"max({x})", groupby=[SERIES])
        .transform_filter(f"datum[{x!r}] == datum.last && isValid(datum[{y!r}])")
        .transform_calculate(end_x=f"scale('x', datum[{x!r}])", end_y=f"scale('y', datum[{y!r}])")
        .transform_joinaggregate(names="count()")
        .transform_window(place="row_number()", sort=[alt.SortField("end_y")])
        .transform_calculate(bottom=f"datum.end_y + {room_below}")
        .transform_window(lowest="max(bottom)", sort=[alt.SortField("place")])
        .transform_calculate(name_y=f"min(datum.lowest, height) - {room_below}")
    )

    def pixels(expression: str) -> Any:
        return alt.value(alt.expr(expression))

    # The way to the margin is level and dotted, or it would pass for more of the line.
    edge = ends.encode(x=pixels("width"), y=pixels("datum.end_y"))
    level = edge.mark_rule(strokeDash=[1, 4], aria=False).encode(colour, x2=pixels("datum.end_x"))
    beside = ends.encode(x=pixels("width + 22"), y=pixels("datum.name_y"))
    bend = beside.mark_rule(aria=False).encode(colour, x2=pixels("width"), y2=pixels("datum.end_y"))
    swatches = beside.mark_square(size=70, opacity=1, aria=False).encode(colour)
    name = f"datum[{SERIES!r}]"
    names = (
        beside.transform_calculate(warned=f"'{LOSES_TEXT} ' + {name}")
        .mark_text(align="left", dx=8, limit=150, aria=False)
        .encode(text=alt.condition(is_lossy, alt.Text("warned:N"), alt.value(alt.expr(name))))
    )
    return alt.LayerChart(layer=[level, bend, swatches, names])
