"""A vocabulary as a whole: in a sentence, and in two charts."""

from collections import Counter

from bpe_explorer.charts.bars import bar_chart
from bpe_explorer.charts.chart import Chart, table_of
from bpe_explorer.charts.lines import line_chart, spread
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember
from bpe_explorer.tokens.wording import RARE, counted
from bpe_explorer.vocabulary.catalogue import catalogue_of, usage_of

LONGEST_BAR = 12  # bytes


@remember
def headline(chosen: Handle, corpus: Corpus | None) -> str:
    learned, base, reserved, _, first_new = catalogue_of(chosen)
    size = chosen.tokenizer.vocab_size
    of_them = f" ({size - first_new:,} of them new, in green)" if first_new < size else ""
    parts = [f"{len(learned):,} learned{of_them}", counted(len(base), "base symbol")]
    parts += [f"{len(reserved):,} reserved"] * bool(reserved)
    if skipped := size - len(learned) - len(base) - len(reserved):
        parts.append(counted(skipped, "empty id"))
    sentence = f"It has {counted(size, 'token')}: {', '.join(parts)}."
    if not (corpus and learned):
        return sentence
    uses = usage_of(chosen, corpus).uses
    rare = sum(uses[token] < RARE for token in learned)
    if rare == len(learned) > 1:
        which = f"All {rare:,} learned tokens appear"
    else:
        verb = "appears" if rare == 1 else "appear"
        which = f"{rare:,} of the learned tokens ({rare / len(learned):.1%}) {verb}"
    return f"{sentence} {which} fewer than {RARE} times in the corpus."


@remember
def length_chart(chosen: Handle) -> Chart | None:
    if not (catalogue := catalogue_of(chosen)).learned:
        return None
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


@remember
def rank_chart(chosen: Handle, corpus: Corpus) -> Chart:
    uses = sorted(filter(None, usage_of(chosen, corpus).uses), reverse=True)
    return line_chart(
        [(chosen.label, rank, uses[rank - 1]) for rank in spread(len(uses), 120) if rank],
        "Rank",
        "Uses",
        colours={chosen.label: chosen.colour},
        title="How often each token is used",
        subtitle=f"{chosen.label} on {corpus.name}",
        log_x=True,
        log_y=True,
    )
