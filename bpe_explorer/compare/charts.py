"""Compare's charts: the three measures, and how the token count follows BPE's merges."""

from collections.abc import Sequence

from bpe_explorer.charts.bars import bar_chart
from bpe_explorer.charts.chart import Chart, table_of
from bpe_explorer.charts.lines import line_chart, spread
from bpe_explorer.compare.by_merges import Counts
from bpe_explorer.compare.scores import Score
from bpe_explorer.compare.texts import Texts
from bpe_explorer.server.cache import remember

# For each measure, its chart's title, its column, and what it means.
MEASURES = {
    "tokens": ("Token count", "Tokens", "A model runs faster on fewer tokens."),
    "vocab_size": (
        "Vocabulary size",
        "Vocabulary size",
        "Each entry costs memory (log scale).",
    ),
    "compression_ratio": (
        "Compression ratio",
        "Bytes per token",
        "More bytes per token are better.",
    ),
}
VOCABULARIES = {"character": "all of Unicode", "word": "keeps growing"}


@remember
def score_charts(scores: Sequence[Score], texts: Texts, settings: str = "") -> list[Chart]:
    """Make a chart for each measure. Each names the text and `settings`, to stand alone."""
    return [
        bar_chart(
            table_of(
                {"Tokenizer": each.name, column: getattr(each.measured, measure)}
                | {"Loses": str(each.loss), "Loses text": each.is_lossy}
                | {"Remark": each.cut or _remark(each, column)}
                for each in scores
            ),
            "Tokenizer",
            column,
            colours={each.name: each.colour for each in scores},
            title=title,
            subtitle=f"{meaning}\nMeasured on: {texts.name}\n{settings}",
            number_format=",.2f" if measure == "compression_ratio" else ",",
            log=column == "Vocabulary size",
            hollow="Loses text",
            remark="Remark",
        )
        for measure, (title, column, meaning) in MEASURES.items()
    ]


def _remark(score: Score, column: str) -> str:
    if column == "Vocabulary size":
        return VOCABULARIES.get(score.name, "")
    return ("loses new text" if score.loss.is_elsewhere else "loses text") * score.is_lossy


def curve_chart(
    scores: Sequence[Score], by_merges: Sequence[Counts], merges: int, text_name: str
) -> Chart:
    """Plot BPE's token count against its merges, with a level line for every other tokenizer."""
    total, others = len(by_merges) - 1, [each for each in scores if each.name != "BPE"]
    points = [("BPE", done, by_merges[done].tokens) for done in sorted({merges, *spread(total)})]
    points += [(each.name, end, each.measured.tokens) for each in others for end in (0, total)]
    return line_chart(
        points,
        "Merges",
        "Tokens",
        colours={each.name: each.colour for each in scores},
        title="Token count, by merges",
        subtitle=f"Each merge adds one entry to BPE's vocabulary.\nMeasured on: {text_name}",
        dashed=[each.name for each in others],
        lossy=[each.name for each in scores if each.is_lossy],
        marked=("BPE", merges),
    )
