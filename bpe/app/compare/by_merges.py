"""BPE's figures after each number of merges, from one pass over the text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bpe.app.compare.scores import Score
from bpe.app.compare.texts import Texts
from bpe.app.corpus.corpus import Corpus
from bpe.app.picker.lineup import Entrant
from bpe.app.server.cache import remember
from bpe.app.server.turns import big_jobs_alone
from bpe.app.stepper.notation import Lexicon
from bpe.comparison import Measurement, compression_ratio
from bpe.tokenizer import BPETokenizer


@remember
def measure_by_merges(bpe: Entrant, text: Corpus) -> Sequence[Measurement]:
    """Return a list whose entry k measures the text under the first k merges."""
    tokenizer, whole = _tokenizer_of(bpe), bpe.measure(text)
    with big_jobs_alone(text.size):
        word_counts = Counter(word for word in tokenizer.words(text.text) if isinstance(word, str))
        uses: Counter[int] = Counter()
        for word, count in word_counts.items():
            for symbol in tokenizer.alphabet.encode(word):
                uses[symbol] += count
        encoder = tokenizer.encoder(word_counts)
        joins = {token: encoder.tape.count(closed) for token, closed in encoder.steps()}

    def measured(merges: int, tokens: int) -> Measurement:
        return whole._replace(
            tokens=tokens,
            vocab_size=whole.vocab_size - len(tokenizer.merges) + merges,
            distinct_tokens=len(uses),
            compression_ratio=compression_ratio(text.size, tokens),
        )

    by_merges = [measured(0, uses.total())]
    for merge in tokenizer.merges:
        if joined := joins.get(merge.id, 0):
            uses[merge.id] = joined
            for half in merge.left, merge.right:
                uses[half] -= joined
                if not uses[half]:
                    del uses[half]
        by_merges.append(measured(len(by_merges), by_merges[-1].tokens - joined))
    return by_merges


def cut_short(bpe: Entrant, whole: Score, merges: int, texts: Texts) -> tuple[Entrant, Score]:
    """Return BPE and its score with only its first merges. It loses what it lost with all."""
    tokenizer = _tokenizer_of(bpe)
    shorter = replace(
        bpe, key=f"{bpe.key} {merges}", load=lambda: Lexicon(tokenizer.first(merges)), run=None
    )
    return shorter, whole._replace(
        measured=measure_by_merges(bpe, texts.measured)[merges],
        on_new_text=measure_by_merges(bpe, texts.beside)[merges] if texts.beside else None,
    )


def _tokenizer_of(bpe: Entrant) -> BPETokenizer:
    tokenizer = bpe.tokenizer
    assert isinstance(tokenizer, BPETokenizer)
    return tokenizer
