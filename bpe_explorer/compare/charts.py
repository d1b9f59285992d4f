"""Compare's charts: the three measures, and how the token count follows BPE's merges."""

from collections.abc import Sequence

from bpe_explorer.charts.bars import Bars
from bpe_explorer.charts.chart import Chart
from bpe_explorer.charts.lines import Lines, spread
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
    colours, charts = {each.name: each.colour for each in scores}, []
    for measure, (title, column, meaning) in MEASURES.items():
        rows = [
            {"Tokenizer": each.name, column: getattr(each.measured, measure)}
            | {"Loses": str(each.loss), "Loses text": each.is_lossy}
            | {"Remark": each.cut or _remark(each, column)}
            for each in scores
        ]
        digits, log = ",.2f" if measure == "compression_ratio" else ",", measure == "vocab_size"
        bars = Bars("Tokenizer", column, colours, digits, log, hollow="Loses text", remark="Remark")
        charts.append(bars.chart(rows, title, f"{meaning}\nMeasured on: {texts.name}\n{settings}"))
    return charts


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
    lines = Lines(
        "Merges",
        "Tokens",
        {each.name: each.colour for each in scores},
        dashed=[each.name for each in others],
        lossy=[each.name for each in scores if each.is_lossy],
    )
    subtitle = f"Each merge adds one entry to BPE's vocabulary.\nMeasured on: {text_name}"
    return lines.chart(points, "Token count, by merges", subtitle, marked=("BPE", merges))
