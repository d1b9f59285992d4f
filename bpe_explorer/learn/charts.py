"""The lesson's charts: how words and subwords behave in a long text, and what each costs."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from bpe.comparison import Measurement
from bpe_explorer.charts.bars import Bars
from bpe_explorer.charts.chart import Chart
from bpe_explorer.charts.colours import COLOURS
from bpe_explorer.charts.lines import Lines, spread
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember

POINTS = 40
ROUNDED = ".3~s"
LOSSY = "Loses new words"


@remember
def word_laws(bpe: Handle, corpus: Corpus) -> tuple[list[Chart], str]:
    """Chart Heaps' law and Zipf's law for words and subwords, and say what they show."""
    words = re.findall(r"\s*\S+\s*$|\s*\S+", corpus.text)  # with whitespace, which has tokens too
    counts: dict[str, Counter[object]] = {"word": Counter(), "BPE": Counter()}
    growth, stride = [(name, 0, 0) for name in counts], len(words) // POINTS + 1
    for start in range(0, len(words), stride):
        part = words[start : start + stride]
        counts["word"].update(map(str.strip, part))
        counts["BPE"].update(bpe.tokenizer.encode("".join(part)))
        growth += [(name, start + len(part), len(each)) for name, each in counts.items()]
    ranks = [
        (name, rank, uses[rank - 1])
        for name, each in counts.items()
        for uses in [sorted(each.values(), reverse=True)]
        for rank in filter(None, spread(len(uses), 2 * POINTS))
    ]
    colours = {name: COLOURS[name] for name in counts}
    heaps = Lines("Words read", "Distinct tokens", colours)
    zipf = Lines("Rank", "Uses", colours, log_x=True, log_y=True)
    charts = [
        heaps.chart(growth, "Heaps' law: new words never stop", corpus.name),
        zipf.chart(ranks, "Zipf's law: most words are rare", corpus.name),
    ]
    rare = {name: sum(n <= 2 for n in each.values()) / len(each) for name, each in counts.items()}
    return charts, (
        f"Python's manual has {len(counts['word']):,} different words, and {rare['word']:.0%} of "
        "them occur only once or twice, which is too seldom for a model to learn them. "
        "BPE spells the same text "
        f"with {len(counts['BPE']):,} different subwords, of which {rare['BPE']:.0%} are that rare."
    )


def cost_charts(measured: Sequence[Measurement], d_model: int, text_name: str) -> list[Chart]:
    colours = {each.tokenizer: COLOURS[each.tokenizer] for each in measured}

    def chart(cost: str, formula: str, amount: Callable[[Measurement], int]) -> Chart:
        rows = (
            {"Tokenizer": each.tokenizer, cost: amount(each), LOSSY: each.tokenizer == "word"}
            for each in measured
        )
        bars = Bars("Tokenizer", cost, colours, ROUNDED, hollow=LOSSY)
        return bars.chart(rows, cost, f"{formula}\n{text_name}")

    table = f"Vocabulary size × {d_model:,}"
    return [
        chart("Embedding parameters", table, lambda m: m.vocab_size * d_model),
        chart("Attention scores", "Tokens × tokens, for the whole text", lambda m: m.tokens**2),
    ]


def cost_verdict(byte: Measurement, bpe: Measurement) -> str:
    more, less = bpe.vocab_size / byte.vocab_size, 1 - (bpe.tokens / byte.tokens) ** 2
    return (
        f"Compared with bytes, BPE has {more:.1f} times as many embeddings to learn. In exchange, "
        f"attention has {less:.0%} fewer pairs of tokens to compare."
    )
