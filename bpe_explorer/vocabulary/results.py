"""What the page shows of a vocabulary, shared between reruns and visitors."""

from array import array

from bpe.model import Progress
from bpe_explorer.charts.chart import Chart
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember
from bpe_explorer.server.scheduling import turn_for
from bpe_explorer.vocabulary import overview
from bpe_explorer.vocabulary.catalogue import Catalogue, Usage, catalogue, search, usage
from bpe_explorer.vocabulary.wall import View, listed

OPENING = 200_000  # characters


@remember
def catalogue_of(chosen: Handle) -> Catalogue:
    return catalogue(chosen.tokenizer, chosen.notation)


@remember
def usage_of(
    chosen: Handle, corpus: Corpus | None, _progress: Progress | None = None
) -> Usage | None:
    if corpus is None:
        return None
    with turn_for(corpus.size):
        return usage(chosen.tokenizer, corpus.text, _progress)


@remember
def opening_of(corpus: Corpus | None) -> bytes:
    """Return the text after whose characters the parts of characters are named."""
    return corpus.text[:OPENING].encode() if corpus else b""


@remember
def tokens_of(chosen: Handle, corpus: Corpus | None, view: View, query: str) -> "array[int]":
    if query:  # the opening view searches the base symbols and special tokens too
        among = tokens_of(chosen, corpus, "order" if view == "learned" else view, "")
        return array("i", search(chosen.tokenizer, among, query))
    return listed(view, catalogue_of(chosen), usage_of(chosen, corpus))


@remember
def overview_of(chosen: Handle, corpus: Corpus | None, view: View) -> tuple[str, Chart | None]:
    kinds, counts = catalogue_of(chosen), usage_of(chosen, corpus)
    chart: Chart | None = None
    if view == "longest" and kinds.learned:
        chart = overview.length_chart(kinds, chosen)
    elif view == "common" and corpus and counts and any(counts.uses):
        chart = overview.rank_chart(counts, chosen, corpus)
    size, new = chosen.tokenizer.vocab_size, len(chosen.tokenizer.model.new_merges)
    return overview.headline(size, kinds, counts, new), chart
