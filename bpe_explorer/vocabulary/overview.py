"""A vocabulary as a whole: in a sentence, and in two charts."""

from collections import Counter

from bpe_explorer.charts.bars import Bars
from bpe_explorer.charts.chart import Chart
from bpe_explorer.charts.lines import Lines, spread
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
    by_name = {
        counted(length, "byte") + " or more" * (length == LONGEST_BAR): counts[length]
        for length in range(min(counts), max(counts) + 1)
    }
    rows = ({"Length": name, "Learned tokens": count} for name, count in by_name.items())
    bars = Bars("Length", "Learned tokens", dict.fromkeys(by_name, chosen.colour))
    return bars.chart(rows, "Learned tokens by length", f"The number of tokens in {chosen.label}")


@remember
def rank_chart(chosen: Handle, corpus: Corpus) -> Chart:
    uses = sorted(filter(None, usage_of(chosen, corpus).uses), reverse=True)
    points = [(chosen.label, rank, uses[rank - 1]) for rank in spread(len(uses), 120) if rank]
    lines = Lines("Rank", "Uses", {chosen.label: chosen.colour}, log_x=True, log_y=True)
    return lines.chart(points, "How often each token is used", f"{chosen.label} on {corpus.name}")
