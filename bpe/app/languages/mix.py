"""An experiment: the same number of merges, with and without other languages to learn from."""

from typing import NamedTuple

from bpe.app.charts.figures import COLOURS, NEUTRAL, Cell, Column, Row, Table, bar_cells
from bpe.app.languages.prices import Prices, dearest_first, prices, times_text, train_on
from bpe.app.languages.texts import ENGLISH
from bpe.app.server.cache import remember
from bpe.app.server.turns import big_jobs_alone
from bpe.app.stepper.wording import counted, ratio_text

MOST_MERGES = 2000


class Trial(NamedTuple):
    merges: int  # that were made
    prices: Prices


@remember
def trial(training: list[str], merges: int, passages: dict[str, str]) -> Trial:
    with big_jobs_alone(sum(map(len, [*training, *passages.values()]))):
        tokenizer = train_on(training, merges)
        return Trial(len(tokenizer.merges), prices(tokenizer, passages))


def mix_verdict(alone: Prices, mixed: Prices) -> tuple[str, str]:
    """In tokens, since a ratio also falls when English rises."""

    def change(name: str) -> str:
        return f"from {alone[name].measured.tokens:,} to {mixed[name].measured.tokens:,} tokens"

    saved = {name: alone[name].measured.tokens - mixed[name].measured.tokens for name in alone}
    if not any(saved.values()):
        return "This mix changes no language's number of tokens.", ""
    moves = "falls" if saved[ENGLISH] > 0 else "rises"
    english = f"English {moves} {change(ENGLISH)}." if saved[ENGLISH] else "English pays the same."
    others = [name for name in saved if name != ENGLISH]
    winner = max(others, key=saved.__getitem__, default=None)
    gain = f"{winner} gains most, {change(winner)}. " if winner and saved[winner] > 0 else ""
    for name in sorted(others, key=lambda name: mixed[name].relative - alone[name].relative):
        before, after = times_text(alone[name]), times_text(mixed[name])
        if saved[name] <= 0 and mixed[name].relative < alone[name].relative and before != after:
            return gain + english, (
                f"{name} seems to improve, from {before} to {after} English, but saves no token."
            )
    return gain + english, ""


def mix_table(alone: Trial, mixed: Trial, mix: list[str], budget: int) -> Table:
    names = dearest_first(alone.prices)
    before, after = ([each.prices[name] for name in names] for each in (alone, mixed))
    tokens = [price.measured.tokens for price in before + after]
    bars = bar_cells(tokens)  # one scale for both columns
    rows = []
    for at, name in enumerate(names):
        later = at + len(names)
        change = f"{tokens[later] / tokens[at] - 1:+.0%}".replace("-", "−")
        change = "none" if tokens[later] == tokens[at] else change
        ratios = f"{times_text(before[at])} → {times_text(after[at])}"
        cells = [bars[at], bars[later], Cell(change), Cell(ratios)]
        rows.append(Row(name, cells, COLOURS["BPE"] if name in (ENGLISH, *mix) else NEUTRAL))
    columns = [
        Column("Tokens, English alone", counted(alone.merges, "merge")),
        Column("Tokens, your mix", counted(mixed.merges, "merge")),
        Column("Change"),
        Column("Against English"),
    ]
    ran_out = " Repeated pairs ran out early." if min(alone.merges, mixed.merges) < budget else ""
    note = (
        "Two byte-level BPE tokenizers, measured on a passage that is not in their training "
        f"texts. The languages in the mix are green.{ran_out} {_flattered(mixed.prices)}"
    )
    title, summary = mix_verdict(alone.prices, mixed.prices)
    return Table(columns, rows, title=title, summary=summary, note=note)


def _flattered(found: Prices) -> str:
    """Where bytes per token would name the wrong winner."""
    dearer = [name for name in found if found[name].relative > 1]
    name = max(dearer, key=lambda name: found[name].measured.compression_ratio, default=ENGLISH)
    ratio, english = (found[each].measured.compression_ratio for each in (name, ENGLISH))
    if ratio_text(ratio) == ratio_text(english) or ratio < english:
        return ""
    return (
        f"Bytes per token would mislead: under your mix {name} scores {ratio_text(ratio)} and "
        f"English {ratio_text(english)}, yet {name} needs more tokens, as its text has more bytes."
    )
