"""The heat map of token costs: a row for each language, and a column for each tokenizer."""

from collections.abc import Mapping
from typing import Any

from bpe_explorer.charts.chart import (
    LOSES_TEXT,
    Chart,
    DataFrame,
    Layered,
    built_once,
    in_row_order,
    table_of,
    tooltip_of,
)
from bpe_explorer.languages.costs import DEAR, Costs

RATIO = "Times English"
NARROW_COLUMN, TIGHT_COLUMN = 72, 40  # pixels


def cost_table(costs: Mapping[str, Costs], order: list[str], text_name: str) -> DataFrame:
    """Return a row for each language under each tokenizer."""
    return table_of(
        {
            "Language": language,
            "Tokenizer": tokenizer,
            RATIO: relative,
            "Tokens": measured.tokens,
            "Unknown tokens": measured.unknown,
            "Loses": str(loss),
            "Loses text": loss.is_serious,
            "Text": text_name,
        }
        for language in order
        for tokenizer, by_language in costs.items()
        for relative, measured, loss in [by_language[language]]
    )


def heat_map(table: DataFrame, text_name: str) -> Chart:
    title, subtitle = "Token cost by language", f"Tokens, as a multiple of English\n{text_name}"
    height = 110 + 26 * table["Language"].nunique()
    return Chart(_spec(), table, title, subtitle, f"Heat map. {title}. {subtitle}", height)


@built_once
def _spec() -> Layered:
    import altair as alt

    ratio, is_lossy, column = f"datum[{RATIO!r}]", "datum['Loses text']", "bandwidth('x')"
    written = f"isValid({ratio}) ? format({ratio}, '.1f') + '×' : '–'"
    # Where the columns are too narrow for their headings, those stand upright.
    is_narrow = f"{column} < {NARROW_COLUMN}"
    headings: dict[str, Any] = {
        "labelExpr": f"{is_narrow} ? datum.label : split(datum.label, ' ')",
        "labelAngle": alt.expr(f"{is_narrow} ? 270 : 0"),
        "labelAlign": alt.expr(f"{is_narrow} ? 'left' : 'center'"),
        "labelBaseline": alt.expr(f"{is_narrow} ? 'middle' : 'bottom'"),
        "labelLimit": alt.expr(f"{is_narrow} ? 110 : {column} - 4"),
        "labelPadding": alt.expr(f"{is_narrow} ? 4 : 22"),
    }
    tooltip = "Language", "Tokenizer", RATIO, "Tokens", "Loses"
    numbered, order = in_row_order(alt.Chart())
    cells = numbered.transform_calculate(
        shade=f"datum['Unknown tokens'] > 0 || !({ratio} > 1) ? 0 : log({ratio})",
        label=f"({is_lossy} ? '{LOSES_TEXT}\u2009' : '') + ({written})",
    ).encode(
        alt.X("Tokenizer:N", sort=order, title=None).axis(
            orient="top", labelOverlap=False, **headings
        ),
        alt.Y("Language:N", sort=order, title=None).axis(labelOverlap=False),
        tooltip=tooltip_of(tooltip, {RATIO: ".2f", "Tokens": ","}),
    )
    shades = cells.mark_rect(color=DEAR, stroke=alt.expr("background"), strokeWidth=2).encode(
        alt.FillOpacity("shade:Q", legend=None).scale(domain=[0, 2], range=[0.05, 0.7], clamp=True)
    )
    # A phone's narrowest columns have room for only the figure and its warning.
    text = f"{column} < {TIGHT_COLUMN} ? replace(datum.label, /[×\u2009]/g, '') : datum.label"
    size = alt.expr(f"min(17, 1.5 * {column} / length({text}))")
    return shades + cells.mark_text(text=alt.expr(text), fontSize=size, aria=False)
