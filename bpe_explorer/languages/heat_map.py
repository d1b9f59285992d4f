"""The heat map of token costs: a row for each language, and a column for each tokenizer."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from bpe_explorer.charts.chart import Chart, Spec, table_of, to_spec, tooltip_of
from bpe_explorer.languages.costs import DEAR, Costs

if TYPE_CHECKING:
    import pandas as pd

RATIO = "Times English"
COLUMNS = ("Language", "Tokenizer", RATIO, "Tokens", "Unknown tokens", "Text")


def cost_table(costs: Mapping[str, Costs], order: list[str], text_name: str) -> "pd.DataFrame":
    """Return a row for each language under each tokenizer."""
    rows = (
        (language, tokenizer, relative, measured.tokens, measured.unknown, text_name)
        for language in order
        for tokenizer, by_language in costs.items()
        for relative, measured in [by_language[language]]
    )
    return table_of(dict(zip(COLUMNS, row, strict=True)) for row in rows)


def heat_map(table: "pd.DataFrame", text_name: str) -> Chart:
    title, subtitle = "Token cost by language", f"Tokens, as a multiple of English\n{text_name}"
    height = 125 + 26 * table["Language"].nunique()
    return Chart(_spec(), table, title, subtitle, f"Heat map. {title}. {subtitle}", height)


@cache
def _spec() -> Spec:
    import altair as alt

    ratio, is_lossy = f"datum[{RATIO!r}]", "datum['Unknown tokens'] > 0"
    written = f"isValid({ratio}) ? format({ratio}, '.1f') + '×' : '–'"
    in_lines: dict[str, Any] = {"labelExpr": "split(datum.label, ' ')", "labelPadding": 22}
    cells = (
        alt.Chart()
        .transform_calculate(
            shade=f"{is_lossy} || !({ratio} > 1) ? 0 : log({ratio})",
            label=f"({is_lossy} ? '⚠ ' : '') + ({written})",
        )
        .encode(
            alt.X("Tokenizer:N", sort=None, title=None).axis(
                orient="top", labelAngle=0, labelLimit=80, labelOverlap=False, **in_lines
            ),
            alt.Y("Language:N", sort=None, title=None),
            tooltip=tooltip_of(COLUMNS, {RATIO: ".2f", "Tokens": ","}),
        )
    )
    shades = cells.mark_rect(color=DEAR, stroke=alt.expr("background"), strokeWidth=2).encode(
        alt.FillOpacity("shade:Q", legend=None).scale(domain=[0, 2], range=[0.05, 0.7], clamp=True)
    )
    return to_spec(shades + cells.mark_text(aria=False).encode(text="label:N"))
