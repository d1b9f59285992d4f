"""What a vocabulary and a sequence cost, and how a vocabulary of words grows."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bpe.app.charts.figures import COLOURS, Column, Plot, Row, Series, Table, bar_cells
from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.runs import train_shared
from bpe.app.picker.lineup import Entrant, fixed_baselines, word_baseline
from bpe.app.server.cache import remember
from bpe.baselines import ByteTokenizer
from bpe.comparison import Measurement
from bpe.settings import Settings

POINTS = 40


class Census(NamedTuple):
    words: int
    distinct: int
    rare: int  # those that occur once or twice
    growth: Plot


@remember
def word_census(corpus: Corpus) -> Census:
    words = corpus.text.split()
    counts: Counter[str] = Counter()
    growth, stride = [(0, 0)], len(words) // POINTS + 1
    for start in range(0, len(words), stride):
        counts.update(words[start : start + stride])
        growth.append((counts.total(), len(counts)))
    flat = [(read, ByteTokenizer.vocab_size) for read in (0, len(words))]
    series = [
        Series(f"{len(counts):,} words", growth, COLOURS["word"]),
        Series(f"{ByteTokenizer.vocab_size} bytes", flat, COLOURS["byte"]),
    ]
    rare = sum(count <= 2 for count in counts.values())
    return Census(len(words), len(counts), rare, Plot(series, "Words read", "Vocabulary size"))


@remember
def measure_four(corpus: Corpus, settings: Settings) -> list[Measurement]:
    bpe = Entrant.from_run(train_shared(corpus, settings), corpus)
    return [each.measure(corpus) for each in (*fixed_baselines(), word_baseline(corpus), bpe)]


def bills_table(four: Sequence[Measurement], d_model: int) -> Table:
    lossy = [each.tokenizer == "word" for each in four]
    parameters = bar_cells([each.vocab_size * d_model for each in four], lossy=lossy, log=True)
    attention = bar_cells([each.tokens**2 for each in four], lossy=lossy, log=True)
    rows = [
        Row(each.tokenizer, cells, COLOURS[each.tokenizer], "loses new words" if lost else "")
        for each, lost, *cells in zip(four, lossy, parameters, attention, strict=True)
    ]
    columns = [
        Column("Embedding parameters", "vocabulary × d_model, log scale"),
        Column("Attention scores", "N² for the text as one sequence, log scale"),
    ]
    return Table(columns, rows, title=bills_verdict(four))


def bills_verdict(four: Sequence[Measurement]) -> str:
    _, byte, _, bpe = four
    if bpe.vocab_size == byte.vocab_size:
        return "BPE found nothing to merge here, so it pays just what bytes pay."
    more, less = bpe.vocab_size / byte.vocab_size - 1, 1 - (bpe.tokens / byte.tokens) ** 2
    table = f"{more:.1%} more" if more < 1 else f"{more + 1:.1f} times the"
    return f"Against bytes, BPE needs {table} embedding parameters, and {less:.1%} less attention."
