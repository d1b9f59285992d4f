"""What the page shows of a vocabulary, shared between reruns and visitors."""

from array import array

from bpe.app.charts.chart import Chart
from bpe.app.corpus.corpus import Corpus
from bpe.app.picker.chosen import Chosen
from bpe.app.server.cache import remember
from bpe.app.server.turns import big_jobs_alone
from bpe.app.vocabulary import overview
from bpe.app.vocabulary.catalogue import Catalogue, catalogue, search
from bpe.app.vocabulary.usage import Usage, usage
from bpe.app.vocabulary.wall import View, listed
from bpe.model import Progress


@remember
def catalogue_of(chosen: Chosen) -> Catalogue:
    return catalogue(*chosen.load())


@remember
def usage_of(
    chosen: Chosen, corpus: Corpus | None, _progress: Progress | None = None
) -> Usage | None:
    if corpus is None:
        return None
    with big_jobs_alone(corpus.size):
        return usage(chosen.tokenizer, corpus.text, _progress)


@remember
def tokens_of(chosen: Chosen, corpus: Corpus | None, view: View, query: str) -> "array[int]":
    if query:
        return array("i", search(chosen.tokenizer, tokens_of(chosen, corpus, view, ""), query))
    return listed(view, catalogue_of(chosen), usage_of(chosen, corpus))


@remember
def overview_of(chosen: Chosen, corpus: Corpus | None, view: View) -> tuple[str, Chart | None]:
    kinds, counts = catalogue_of(chosen), usage_of(chosen, corpus)
    chart: Chart | None = None
    if view == "longest" and kinds.learned:
        chart = overview.length_chart(kinds, chosen)
    elif view == "common" and corpus and counts and any(counts.uses):
        chart = overview.rank_chart(counts, chosen, corpus)
    return overview.headline(chosen.tokenizer.vocab_size, kinds, counts), chart
