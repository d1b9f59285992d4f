"""A vocabulary as a whole: in a sentence, and in two charts."""

from collections import Counter

from bpe_explorer.charts.bars import bar_chart
from bpe_explorer.charts.chart import Chart, table_of
from bpe_explorer.charts.lines import line_chart, spread
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.picker.handle import Handle
from bpe_explorer.tokens.wording import RARE, counted
from bpe_explorer.vocabulary.catalogue import Catalogue, Usage

LONGEST_BAR = 12  # bytes


def headline(size: int, catalogue: Catalogue, usage: Usage | None, new: int = 0) -> str:
    learned, base, reserved, _ = catalogue
    of_them = f" ({new:,} of them new, in green)" if new else ""
    parts = [f"{len(learned):,} learned{of_them}", counted(len(base), "base symbol")]
    parts += [f"{len(reserved):,} reserved"] * bool(reserved)
    if skipped := size - len(learned) - len(base) - len(reserved):
        parts.append(counted(skipped, "empty id"))
    sentence = f"It has {counted(size, 'token')}: {', '.join(parts)}."
    if not (usage and learned):
        return sentence
    rare = sum(usage.uses[token] < RARE for token in learned)
    if rare == len(learned) > 1:
        which = f"All {rare:,} learned tokens appear"
    else:
        verb = "appears" if rare == 1 else "appear"
        which = f"{rare:,} of the learned tokens ({rare / len(learned):.1%}) {verb}"
    return f"{sentence} {which} fewer than {RARE} times in the corpus."


def length_chart(catalogue: Catalogue, chosen: Handle) -> Chart:
    counts = Counter(min(catalogue.lengths[token], LONGEST_BAR) for token in catalogue.learned)
    rows = table_of(
        {
            "Length": counted(length, "byte") + " or more" * (length == LONGEST_BAR),
            "Learned tokens": counts[length],
        }
        for length in range(min(counts), max(counts) + 1)
    )
    colours = dict.fromkeys(rows["Length"], chosen.colour)
    title, subtitle = "Learned tokens by length", f"The number of tokens in {chosen.label}"
    return bar_chart(
        rows, "Length", "Learned tokens", colours=colours, title=title, subtitle=subtitle
    )


def rank_chart(usage: Usage, chosen: Handle, corpus: Corpus) -> Chart:
    uses = sorted(filter(None, usage.uses), reverse=True)
    rows = table_of(
        {"Tokenizer": chosen.label, "Rank": rank, "Uses": uses[rank - 1]}
        for rank in spread(len(uses), 120)
        if rank
    )
    return line_chart(
        rows,
        "Rank",
        "Uses",
        "Tokenizer",
        colours={chosen.label: chosen.colour},
        title="How often each token is used",
        subtitle=f"{chosen.label} on {corpus.name}",
        log_x=True,
        log_y=True,
    )
