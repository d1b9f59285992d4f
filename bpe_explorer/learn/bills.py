"""What a vocabulary and a sequence cost, and how a vocabulary of words grows."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bpe.baselines import ByteTokenizer
from bpe.comparison import Measurement
from bpe.settings import Settings
from bpe_explorer.charts.bars import bar_chart
from bpe_explorer.charts.chart import Chart, table_of
from bpe_explorer.charts.colours import COLOURS
from bpe_explorer.charts.lines import line_chart
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.training import train_shared
from bpe_explorer.picker.handle import Handle, fixed_baselines, word_baseline
from bpe_explorer.server.cache import remember

POINTS = 40


class WordStats(NamedTuple):
    words: int
    distinct: int
    rare: int  # those that occur once or twice
    growth: Chart


@remember
def word_word_stats(corpus: Corpus) -> WordStats:
    words = corpus.text.split()
    counts: Counter[str] = Counter()
    growth, stride = [(0, 0)], len(words) // POINTS + 1
    for start in range(0, len(words), stride):
        counts.update(words[start : start + stride])
        growth.append((counts.total(), len(counts)))
    flat = [(read, ByteTokenizer.vocab_size) for read in (0, len(words))]
    rows = table_of(
        {"Tokenizer": name, "Words read": read, "Vocabulary size": size}
        for name, points in (("word", growth), ("byte", flat))
        for read, size in points
    )
    chart = line_chart(
        rows,
        "Words read",
        "Vocabulary size",
        "Tokenizer",
        colours={name: COLOURS[name] for name in ("word", "byte")},
        title="New words keep coming",
        subtitle=corpus.name,
    )
    return WordStats(len(words), len(counts), sum(count <= 2 for count in counts.values()), chart)


@remember
def measure_four(corpus: Corpus, settings: Settings) -> list[Measurement]:
    bpe = Handle.from_run(train_shared(corpus, settings), corpus)
    return [each.measure(corpus) for each in (*fixed_baselines(), word_baseline(corpus), bpe)]


def cost_charts(four: Sequence[Measurement], d_model: int, text_name: str) -> list[Chart]:
    rows = table_of(
        {
            "Tokenizer": each.tokenizer,
            "Embedding parameters": each.vocab_size * d_model,
            "Attention scores": each.tokens**2,
            "Loses new words": each.tokenizer == "word",
        }
        for each in four
    )
    formulas = {
        "Embedding parameters": f"Vocabulary size × {d_model:,} (log scale)",
        "Attention scores": "Tokens × tokens, for the whole text (log scale)",
    }
    return [
        bar_chart(
            rows[["Tokenizer", cost, "Loses new words"]],
            "Tokenizer",
            cost,
            colours={name: COLOURS[name] for name in rows["Tokenizer"]},
            title=cost,
            subtitle=f"{formula}\n{text_name}",
            log=True,
            hollow="Loses new words",
        )
        for cost, formula in formulas.items()
    ]


def bills_verdict(four: Sequence[Measurement]) -> str:
    _, byte, _, bpe = four
    if bpe.vocab_size == byte.vocab_size:
        return "BPE found nothing to merge here, so it pays just what bytes pay."
    more, less = bpe.vocab_size / byte.vocab_size - 1, 1 - (bpe.tokens / byte.tokens) ** 2
    table = f"{more:.1%} more" if more < 1 else f"{more + 1:.1f} times the"
    return f"Against bytes, BPE needs {table} embedding parameters, and {less:.1%} less attention."
