"""Compare's charts: the three measures as bars, as curves, and against each other."""

from collections.abc import Sequence
from typing import NamedTuple

from bpe.comparison import Measurement
from bpe_explorer.charts.bars import bar_chart
from bpe_explorer.charts.chart import Chart, table_of
from bpe_explorer.charts.lines import line_chart, spread
from bpe_explorer.compare.scores import Score
from bpe_explorer.compare.texts import Texts


class Measure(NamedTuple):
    title: str
    column: str
    meaning: str
    number_format: str = ","
    is_log: bool = False


MEASURES = (
    Measure("Token count", "Tokens", "Tokens in the text. Fewer run faster."),
    Measure(
        "Vocabulary size", "Vocabulary size", "Entries (log scale). Fewer cost less.", ",", True
    ),
    Measure("Compression ratio", "Bytes per token", "Bytes per token. More is better.", ",.2f"),
)


def score_charts(scores: Sequence[Score], texts: Texts, remark: str = "") -> list[Chart]:
    """Make a bar chart for each measure. A `remark` is what else a saved picture has to say."""
    if any(each.is_lossy for each in scores):
        remark = f"Hollow bars lose text.\n{remark}"
    rows = table_of(
        [
            _figures(each.measured) | {"Loses": each.loss_text, "Loses text": each.is_lossy}
            for each in scores
        ]
    )
    return [
        bar_chart(
            rows[["Tokenizer", measure.column, "Loses", "Loses text"]],
            "Tokenizer",
            measure.column,
            colours=_colours(scores),
            title=measure.title,
            subtitle=f"{measure.meaning}\n{texts.name}\n{remark}",
            number_format=measure.number_format,
            log=measure.is_log,
            hollow="Loses text",
        )
        for measure in MEASURES
    ]


def curve_charts(
    scores: Sequence[Score], by_merges: Sequence[Measurement], merges: int, texts: Texts
) -> list[Chart]:
    """Plot each measure against BPE's merges, with a level line for every other tokenizer."""
    others = _others(scores, by_merges)
    levels = [
        _figures(each) | {"Merges": end, "Current": False}
        for each in others
        for end in (0, len(by_merges) - 1)
    ]
    rows = table_of(_curve(by_merges, merges) + levels)
    return [
        line_chart(
            rows[["Tokenizer", "Merges", measure.column, "Current"]],
            "Merges",
            measure.column,
            "Tokenizer",
            colours=_colours(scores),
            title=f"{measure.title}, by merges",
            subtitle=texts.name,
            number_format=measure.number_format,
            log_y=measure.is_log,
            dashed=[each.tokenizer for each in others],
            marked="Current",
        )
        for measure in MEASURES
    ]


def trade_off_chart(
    scores: Sequence[Score], by_merges: Sequence[Measurement], merges: int, texts: Texts
) -> Chart:
    """Plot token count against vocabulary size: a curve for BPE, and a dot for each other."""
    dots = [_figures(each) | {"Current": False} for each in _others(scores, by_merges)]
    rows = table_of(_curve(by_merges, merges) + dots)
    return line_chart(
        rows[["Tokenizer", "Vocabulary size", "Tokens", "Current"]],
        "Vocabulary size",
        "Tokens",
        "Tokenizer",
        colours=_colours(scores),
        title="Tokens against vocabulary size",
        subtitle=f"Lower and further left is cheaper.\n{texts.name}",
        log_x=True,
        marked="Current",
    )._replace(height=440)


def _curve(by_merges: Sequence[Measurement], current: int) -> list[dict[str, object]]:
    return [
        _figures(by_merges[merges]) | {"Merges": merges, "Current": merges == current}
        for merges in sorted({current, *spread(len(by_merges) - 1)})
    ]


def _others(scores: Sequence[Score], by_merges: Sequence[Measurement]) -> list[Measurement]:
    return [each.measured for each in scores if each.name != by_merges[0].tokenizer]


def _figures(measured: Measurement) -> dict[str, object]:
    return {
        "Tokenizer": measured.tokenizer,
        "Tokens": measured.tokens,
        "Vocabulary size": measured.vocab_size,
        "Bytes per token": measured.compression_ratio,
    }


def _colours(scores: Sequence[Score]) -> dict[str, str]:
    return {each.name: each.colour for each in scores}
