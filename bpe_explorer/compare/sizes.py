"""What size? BPE's gain and cost at each doubling of its vocabulary."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bpe.comparison import compression_ratio
from bpe.settings import Settings
from bpe.training import train
from bpe_explorer.charts.chart import Chart, DataFrame, table_of
from bpe_explorer.charts.colours import COLOURS, NEUTRAL
from bpe_explorer.charts.lines import Lines, spread
from bpe_explorer.compare.by_merges import Counts, counts_by_merges
from bpe_explorer.compare.scores import Score
from bpe_explorer.compare.texts import Texts
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.picker.loss import Loss, find_loss
from bpe_explorer.server.cache import remember
from bpe_explorer.server.scheduling import progress_bar, turn_for

LARGEST = 32_768  # tokens
HELD_OUT, TRAINING = "BPE, held-out", "BPE, training"


class Size(NamedTuple):
    vocab_size: int
    held_out_tokens: int
    rare_share: float | None  # of the learned tokens, in the training text


class Sweep(NamedTuple):
    """One training, taken as far as it goes. The lists have an entry for each number of merges."""

    base: int  # the vocabulary size before any merge
    training: Sequence[Counts]
    held_out: Sequence[Counts]
    loss: Loss  # of the held-out text

    def at(self, vocab_size: int) -> Size:
        """Return the figures of a size, or of the nearest that the training reached."""
        merges = max(0, min(vocab_size - self.base, len(self.training) - 1))
        rare_share = self.training[merges].rare / merges if merges else None
        return Size(self.base + merges, self.held_out[merges].tokens, rare_share)

    def doublings(self, *also: int) -> list[Size]:
        """Return the figures of each power of two, of both ends, and of any other sizes."""
        sizes = {*also, *(2**power for power in range(LARGEST.bit_length())), LARGEST}
        return sorted(set(map(self.at, sizes)))


def sweep_settings(settings: Settings) -> Settings:
    """Lift the limit on merges, which is what the sweep asks about."""
    return replace(settings, max_merges=LARGEST)


@remember
def sweep(training: Corpus, held_out: Corpus, settings: Settings) -> Sweep:
    label = "Training until the pairs run out: merge {done}"
    with turn_for(training.size), progress_bar(label, training.size) as progress:
        tokenizer = train(training.text, settings, progress=progress)
        bare = tokenizer.first(0)  # merges lose nothing, so the base symbols alone tell the loss
        tokenizer = tokenizer.first(max(0, LARGEST - bare.vocab_size))
        seen, unseen = (counts_by_merges(tokenizer, each.text) for each in (training, held_out))
        loss = find_loss(bare, held_out.text, bare.encode(held_out.text))
    return Sweep(bare.vocab_size, seen, unseen, loss)


def gain(before: Size, after: Size) -> float:
    """Return the share of the held-out tokens that the larger vocabulary saves."""
    return 1 - after.held_out_tokens / before.held_out_tokens if before.held_out_tokens else 0


def doubling_gains(sizes: Sequence[Size]) -> dict[int, float]:
    """Return the gain of each size that is twice another of them."""
    by_double = {2 * size.vocab_size: size for size in sizes if size.vocab_size}
    return {
        size.vocab_size: gain(half, size)
        for size in sizes
        if (half := by_double.get(size.vocab_size))
    }


def size_verdict(sizes: Sequence[Size]) -> str:
    gains = doubling_gains(sizes)
    if len(sizes) == 1:
        return "No pair is frequent enough to merge, so there is only one size."
    if len(gains) < 2:
        first, last = sizes[0], sizes[-1]
        return (
            f"The training part of this corpus fills a vocabulary of only {last.vocab_size:,}. "
            f"Growing to that from {first.vocab_size:,} "
            f"saves {gain(first, last):.1%} of the held-out tokens."
        )
    (first_size, first_gain), *_, (last_size, last_gain) = gains.items()
    return (
        f"Doubling to {first_size:,} saves {first_gain:.1%} of the held-out "
        f"tokens. Doubling to {last_size:,} saves "
        f"{'only ' if last_gain < first_gain / 2 else ''}{last_gain:.1%}."
    )


def size_chart(found: Sweep, current: int, others: Sequence[Score], texts: Texts) -> Chart:
    """Plot bytes per token against size. The `others` were measured on the held-out text."""
    marked = found.at(current).vocab_size  # a part of the corpus may not fill the current size
    which = "it" if marked == current else "the nearest size here"
    plotted = sorted({marked - found.base, *spread(len(found.training) - 1)})
    curves = (HELD_OUT, texts.measured, found.held_out), (TRAINING, texts.training, found.training)
    points = [
        (name, found.base + merges, compression_ratio(text.size, counts[merges].tokens))
        for name, text, counts in curves
        for merges in plotted
    ]
    points += [(e.name, e.measured.vocab_size, e.measured.compression_ratio) for e in others]
    points = [(name, size, ratio) for name, size, ratio in points if size]
    lines = Lines(
        "Vocabulary size",
        "Bytes per token",
        {HELD_OUT: COLOURS["BPE"], TRAINING: NEUTRAL} | {e.name: e.colour for e in others},
        number_format=",.2f",
        log_x=True,
        dashed=[TRAINING],
        lossy=[e.name for e in others if e.is_lossy] + [HELD_OUT] * found.loss.is_serious,
        height=400,
    )
    subtitle = f"BPE's current size is {current:,}.\nThe diamond marks {which}.\n{texts.name}"
    return lines.chart(points, "Compression by vocabulary size", subtitle, (HELD_OUT, marked))


def size_table(sizes: Sequence[Size], current: int, texts: Texts, d_model: int) -> DataFrame:
    """Return a row for each size. Only one that doubles another has a gain."""
    gains = doubling_gains(sizes)
    return table_of(
        {
            "Size": size,
            "Current": size == current,
            "Held-out tokens": tokens,
            "Bytes per token": compression_ratio(texts.measured.size, tokens),
            "Gain": gains.get(size, math.nan),
            "Rare tokens": rare_share,
            "Parameters": size * d_model,
            "Text": texts.name,
            "d_model": d_model,
        }
        for size, tokens, rare_share in sizes
    )
