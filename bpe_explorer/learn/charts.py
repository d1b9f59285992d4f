"""The lesson's charts: how words and subwords behave in a long text, and what each costs."""

import re
from collections import Counter
from collections.abc import Sequence

from bpe.comparison import Measurement
from bpe_explorer.charts.bars import bar_chart
from bpe_explorer.charts.chart import Chart, table_of
from bpe_explorer.charts.colours import COLOURS
from bpe_explorer.charts.lines import line_chart, spread
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember

POINTS = 40
ROUNDED = ".3~s"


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
    laws = (
        ("Heaps' law: new words never stop", growth, "Words read", "Distinct tokens", False),
        ("Zipf's law: most words are rare", ranks, "Rank", "Uses", True),
    )
    charts = [
        line_chart(
            points,
            x,
            y,
            colours={name: COLOURS[name] for name in counts},
            title=title,
            subtitle=corpus.name,
            log_x=is_log,
            log_y=is_log,
        )
        for title, points, x, y, is_log in laws
    ]
    rare = {name: sum(n <= 2 for n in each.values()) / len(each) for name, each in counts.items()}
    return charts, (
        f"Python's manual has {len(counts['word']):,} different words, and {rare['word']:.0%} of "
        "them occur only once or twice, which is too seldom for a model to learn them. "
        "BPE spells the same text "
        f"with {len(counts['BPE']):,} different subwords, of which {rare['BPE']:.0%} are that rare."
    )


def cost_charts(measured: Sequence[Measurement], d_model: int, text_name: str) -> list[Chart]:
    rows = table_of(
        {
            "Tokenizer": each.tokenizer,
            "Embedding parameters": each.vocab_size * d_model,
            "Attention scores": each.tokens**2,
            "Loses new words": each.tokenizer == "word",
        }
        for each in measured
    )
    formulas = {
        "Embedding parameters": f"Vocabulary size × {d_model:,}",
        "Attention scores": "Tokens × tokens, for the whole text",
    }
    return [
        bar_chart(
            rows[["Tokenizer", cost, "Loses new words"]],
            "Tokenizer",
            cost,
            colours={name: COLOURS[name] for name in rows["Tokenizer"]},
            title=cost,
            subtitle=f"{formula}\n{text_name}",
            hollow="Loses new words",
            number_format=ROUNDED,
        )
        for cost, formula in formulas.items()
    ]


def cost_verdict(byte: Measurement, bpe: Measurement) -> str:
    more, less = bpe.vocab_size / byte.vocab_size, 1 - (bpe.tokens / byte.tokens) ** 2
    return (
        f"Compared with bytes, BPE has {more:.1f} times as many embeddings to learn. In exchange, "
        f"attention has {less:.0%} fewer pairs of tokens to compare."
    )
