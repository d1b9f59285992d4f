"""What size? BPE's gain and cost at each doubling of its vocabulary."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from bpe.app.charts.curves import spread, tokens_after_each_merge
from bpe.app.charts.figures import (
    COLOURS,
    NEUTRAL,
    Cell,
    Column,
    Plot,
    Row,
    Series,
    Table,
    bar_cells,
)
from bpe.app.compare.scores import Score
from bpe.app.corpus.corpus import Corpus
from bpe.app.server.cache import remember
from bpe.app.server.turns import big_jobs_alone
from bpe.model import Progress
from bpe.settings import Settings
from bpe.split import count_words
from bpe.tokenizer import BPETokenizer
from bpe.trainer import Trainer

LARGEST = 32_768  # tokens
RARE = 5  # a token with fewer uses is rare


class Size(NamedTuple):
    vocab_size: int
    held_out_tokens: int
    rare_share: float | None  # of the learned tokens, in the training text


class Sweep(NamedTuple):
    """One training, taken as far as it goes."""

    doublings: list[Size]  # and before them the base symbols, and after them the end
    training: list[tuple[float, float]]  # vocabulary size, bytes per token
    held_out: list[tuple[float, float]]
    round_trip: bool  # of the held-out text


def sweep_settings(settings: Settings) -> Settings:
    """The merge limit is what is being asked about, so it plays no part."""
    return replace(settings, max_merges=LARGEST)


class _Training(NamedTuple):
    tokenizer: BPETokenizer
    tokens: list[int]  # in the text, after so many merges
    rare_shares: dict[int, float | None]  # the same, at each doubling and at both ends


def _train_to_the_end(text: str, settings: Settings, progress: Progress | None) -> _Training:
    trainer = Trainer(count_words(text, settings), settings)
    base, tape = trainer.tokenizer().vocab_size, trainer.tape
    tokens = [sum(tape.weight) - tape.count(tape.word_starts[:-1])]
    uses: Counter[int] = Counter()
    rare_shares: dict[int, float | None] = {0: None}

    def note_rare_share() -> None:
        counts = [uses[merge.id] for merge in trainer.merges]
        rare_shares[len(counts)] = sum(count < RARE for count in counts) / len(counts)

    for done, (merge, closed, _) in enumerate(trainer.run(), start=1):
        uses[merge.id] = made = tape.count(closed)
        uses[merge.left] -= made
        uses[merge.right] -= made
        tokens.append(tokens[-1] - made)
        if (base + done).bit_count() == 1:
            note_rare_share()
        if progress:
            progress(done, LARGEST - base)
        if base + done >= LARGEST:
            break
    if trainer.merges:
        note_rare_share()
    return _Training(trainer.tokenizer(), tokens, rare_shares)


@remember
def sweep(
    training: Corpus, held_out: Corpus, settings: Settings, _progress: Progress | None = None
) -> Sweep:
    with big_jobs_alone(training.size):
        tokenizer, seen, rare_shares = _train_to_the_end(training.text, settings, _progress)
        if settings.special_tokens:  # training leaves them out, and encoding spells them
            seen = tokens_after_each_merge(tokenizer, training.text)
        unseen = tokens_after_each_merge(tokenizer, held_out.text)
        bare = tokenizer.first(0)  # merges lose nothing, so the base symbols alone tell
        round_trip = bare.decode(bare.encode(held_out.text)) == held_out.text
    base = bare.vocab_size

    def curve(text: Corpus, tokens: list[int]) -> list[tuple[float, float]]:
        steps = [done for done in spread(len(tokens) - 1) if tokens[done]]
        return [(base + done, round(text.size / tokens[done], 3)) for done in steps]

    doublings = [Size(base + done, unseen[done], share) for done, share in rare_shares.items()]
    return Sweep(doublings, curve(training, seen), curve(held_out, unseen), round_trip)


def gain(before: Size, after: Size) -> float:
    """The share of the held-out tokens that the larger vocabulary saves."""
    return 1 - after.held_out_tokens / before.held_out_tokens if before.held_out_tokens else 0


def size_verdict(sizes: Sequence[Size]) -> str:
    doublings = [(a, b) for a, b in pairwise(sizes) if b.vocab_size == 2 * a.vocab_size]
    if len(sizes) == 1:
        return "No pair is frequent enough to merge, so there is only one size."
    if len(doublings) < 2:
        first, last = sizes[0], sizes[-1]
        return (
            f"This corpus fills only {last.vocab_size:,} tokens. Growing to that from "
            f"{first.vocab_size:,} saves {gain(first, last):.1%} of the held-out tokens."
        )
    first_gain, last_gain = gain(*doublings[0]), gain(*doublings[-1])
    return (
        f"Doubling to {doublings[0][1].vocab_size:,} saves {first_gain:.1%} of the held-out "
        f"tokens. Doubling to {doublings[-1][1].vocab_size:,} saves "
        f"{'only ' if last_gain < first_gain / 2 else ''}{last_gain:.1%}."
    )


def size_plot(found: Sweep, others: Sequence[Score]) -> Plot:
    """`others` were measured on the held-out text."""
    held_out = "BPE, held-out" + ("" if found.round_trip else " ✗")
    series = [
        Series("BPE, training text", found.training, NEUTRAL, is_dashed=True),
        Series(held_out, found.held_out, COLOURS["BPE"], is_lossy=not found.round_trip),
    ]
    for each in others:
        if (measured := each.measured).tokens:
            point = measured.vocab_size, round(measured.compression_ratio, 3)
            name = each.name + (" ✗" if each.is_lossy else "")
            series.append(Series(name, [point], each.colour, is_lossy=each.is_lossy))
    note = "✗ Decoding does not give the text back." if any(e.is_lossy for e in series) else ""
    return Plot(series, "Vocabulary size (log scale)", "Bytes per token", log_x=True, note=note)


def size_table(sizes: Sequence[Size], d_model: int) -> Table:
    gains = [gain(*pair) for pair in pairwise(sizes)]
    rare = [size.rare_share or 0 for size in sizes[1:]]
    columns = {
        "Held-out tokens": [Cell(f"{size.held_out_tokens:,}") for size in sizes],
        "Gain": [Cell("–"), *bar_cells(gains, [f"{each:.1%}" for each in gains])],
        "Rare tokens": [Cell("–"), *(Cell(f"{each:.0%}", each) for each in rare)],
        "Parameters": [Cell(f"{size.vocab_size * d_model:,}") for size in sizes],
    }
    notes = ["", "on the row above", f"learned, used under {RARE} times", f"size × {d_model:,}"]
    rows = [
        Row(f"{size.vocab_size:,}", cells)
        for size, *cells in zip(sizes, *columns.values(), strict=True)
    ]
    return Table(list(map(Column, columns, notes)), rows, "Size")
