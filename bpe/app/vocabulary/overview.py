"""A vocabulary as a whole: in a sentence, and in two charts."""

from collections import Counter

from bpe.app.charts.curves import spread
from bpe.app.charts.figures import Column, Plot, Row, Series, Table, bar_cells
from bpe.app.stepper.wording import counted
from bpe.app.vocabulary.catalogue import Catalogue
from bpe.app.vocabulary.usage import RARE, Usage

LONGEST_BAR = 12  # bytes


def headline(size: int, catalogue: Catalogue, usage: Usage | None) -> str:
    learned, base, reserved, _ = catalogue
    parts = [f"{len(learned):,} learned", counted(len(base), "base symbol")]
    parts += [f"{len(reserved):,} reserved"] * bool(reserved)
    if skipped := size - len(learned) - len(base) - len(reserved):
        parts.append(counted(skipped, "empty id"))
    sentence = f"{counted(size, 'token')}: {', '.join(parts)}."
    if not (usage and learned):
        return sentence
    rare = sum(usage.uses[token] < RARE for token in learned)
    share = f"{rare:,} of the learned ({rare / len(learned):.1%})"
    return f"{sentence} The corpus uses {share} fewer than {RARE} times."


def length_chart(catalogue: Catalogue) -> Table:
    counts = Counter(min(catalogue.lengths[token], LONGEST_BAR) for token in catalogue.learned)
    lengths = range(min(counts, default=1), max(counts, default=0) + 1)
    rows = [
        Row(f"{length} or more" if length == LONGEST_BAR else str(length), [cell])
        for length, cell in zip(lengths, bar_cells([counts[each] for each in lengths]), strict=True)
    ]
    return Table([Column("Learned tokens")], rows, corner="Bytes", title="Token lengths")


def rank_chart(usage: Usage) -> Plot:
    uses = sorted(filter(None, usage.uses), reverse=True)
    points = [(rank, uses[rank - 1]) for rank in spread(len(uses), 120) if 0 < rank <= len(uses)]
    return Plot(
        [Series("", points)],
        "Rank",
        "Uses",
        log_x=True,
        log_y=True,
        title="Uses against rank",
        summary="on log scales",
    )
