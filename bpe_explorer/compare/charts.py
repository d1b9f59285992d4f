"""Compare's charts: the three measures, and how the token count follows BPE's merges."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bpe_explorer.charts.bars import bar_chart
from bpe_explorer.charts.chart import Chart, table_of
from bpe_explorer.charts.lines import line_chart, spread
from bpe_explorer.compare.by_merges import Counts
from bpe_explorer.compare.scores import Score

if TYPE_CHECKING:
    import pandas as pd

# The title, the column, what it means, and the format of its numbers.
MEASURES = (
    ("Token count", "Tokens", "Tokens in the text. Fewer run faster.", ","),
    ("Vocabulary size", "Vocabulary size", "Entries, on a log scale. Fewer cost less.", ","),
    ("Compression ratio", "Bytes per token", "Bytes per token. More is better.", ",.2f"),
)


def score_charts(scores: Sequence[Score], table: "pd.DataFrame", source: str) -> list[Chart]:
    """Make a chart for each measure. The `source` says on a saved picture what was measured."""
    rows = table.assign(**{"Loses text": [each.is_lossy for each in scores]}).round(
        {"Tokens per word": 2}
    )
    per_word = [column for column in rows if column == "Tokens per word"]
    return [
        bar_chart(
            rows[["Tokenizer", column, *per_word, "Loses", "Loses text"]],
            "Tokenizer",
            column,
            colours={each.name: each.colour for each in scores},
            title=title,
            subtitle=f"{meaning}\n{source}",
            number_format=number_format,
            log=column == "Vocabulary size",
            hollow="Loses text",
        )
        for title, column, meaning, number_format in MEASURES
    ]


def curve_chart(
    scores: Sequence[Score], by_merges: Sequence[Counts], merges: int, text_name: str
) -> Chart:
    """Plot BPE's token count against its merges, with a level line for every other tokenizer."""
    total, others = len(by_merges) - 1, [each for each in scores if each.name != "BPE"]
    points = [("BPE", done, by_merges[done].tokens) for done in sorted({merges, *spread(total)})]
    points += [(each.name, end, each.measured.tokens) for each in others for end in (0, total)]
    rows = table_of(
        {"Tokenizer": name, "Merges": done, "Tokens": tokens}
        | {"Current": (name, done) == ("BPE", merges)}
        for name, done, tokens in points
    )
    return line_chart(
        rows,
        "Merges",
        "Tokens",
        "Tokenizer",
        colours={each.name: each.colour for each in scores},
        title="Token count, by merges",
        subtitle=f"Each merge adds one entry to BPE's vocabulary.\nMeasured on: {text_name}",
        dashed=[each.name for each in others],
        lossy=[each.name for each in scores if each.is_lossy],
        marked="Current",
    )
