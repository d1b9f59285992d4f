"""BPE's figures after each number of merges, from one pass over the text."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bpe.comparison import Measurement, compression_ratio
from bpe.merging.tokenizer import BPETokenizer
from bpe_explorer.compare.scores import Score
from bpe_explorer.compare.texts import Texts
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember
from bpe_explorer.tokens.wording import RARE


class Counts(NamedTuple):
    tokens: int
    distinct: int
    rare: int  # learned tokens


def counts_by_merges(tokenizer: BPETokenizer, text: str) -> list[Counts]:
    """Return a list whose entry k counts the tokens of a text under the first k merges."""
    word_counts = Counter(word for word in tokenizer.words(text) if isinstance(word, str))
    uses: Counter[int] = Counter()
    for word, count in word_counts.items():
        for symbol, repeats in Counter(tokenizer.alphabet.encode(word)).items():
            uses[symbol] += count * repeats
    encoder = tokenizer.encoder(word_counts)
    joins = {token: encoder.tape.count(closed) for token, closed in encoder.steps()}
    by_merges, rare = [Counts(uses.total(), len(uses), 0)], set()
    for left, right, token, _ in tokenizer.merges:
        joined = joins.get(token, 0)
        for changed, change in (token, joined), (left, -joined), (right, -joined):
            uses[changed] += change
            if uses[changed] < RARE and changed >= len(tokenizer.alphabet):
                rare.add(changed)
            if not uses[changed]:
                del uses[changed]
        by_merges.append(Counts(by_merges[-1].tokens - joined, len(uses), len(rare)))
    return by_merges


@remember
def measure_by_merges(bpe: Handle, text: Corpus) -> Sequence[Measurement]:
    """Return a list whose entry k measures the text under the first k merges."""
    tokenizer, whole = _tokenizer_of(bpe), bpe.measure(text)
    by_merges = counts_by_merges(tokenizer, text.text)
    return [
        whole._replace(
            tokens=tokens,
            vocab_size=whole.vocab_size - len(tokenizer.merges) + merges,
            distinct_tokens=distinct,
            compression_ratio=compression_ratio(text.size, tokens),
        )
        for merges, (tokens, distinct, _) in enumerate(by_merges)
    ]


def cut_short(bpe: Handle, whole: Score, merges: int, texts: Texts) -> tuple[Handle, Score]:
    """Return BPE and its score with only its first merges. It loses what it lost with all."""
    return bpe.first(merges), whole._replace(
        measured=measure_by_merges(bpe, texts.measured)[merges],
        on_new_text=measure_by_merges(bpe, texts.beside)[merges] if texts.beside else None,
    )


def _tokenizer_of(bpe: Handle) -> BPETokenizer:
    tokenizer = bpe.tokenizer
    assert isinstance(tokenizer, BPETokenizer)
    return tokenizer
