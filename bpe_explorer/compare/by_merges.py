"""BPE's figures after each number of merges, from one pass over the text."""

from array import array
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bpe.comparison import Measurement, compression_ratio
from bpe.merging.tape import Tape
from bpe.merging.tape_encoder import apply_rules
from bpe.sequences import Triples
from bpe.tokenizer import Tokenizer
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember
from bpe_explorer.server.scheduling import turn_for
from bpe_explorer.tokens.wording import RARE


class Counts(NamedTuple):
    tokens: int
    distinct: int
    rare: int  # learned tokens


def counts_by_merges(tokenizer: Tokenizer, text: str) -> Sequence[Counts]:
    """Return a list whose entry k counts the tokens of a text under the first k merges."""
    word_counts = Counter(word for word in tokenizer.words(text) if isinstance(word, str))
    alphabet = tokenizer.bpe.alphabet
    uses: Counter[int] = Counter()
    for word, count in word_counts.items():
        for symbol, repeats in Counter(alphabet.encode(word)).items():
            uses[symbol] += count * repeats
    tape = Tape(word_counts, alphabet)
    joins = {token: tape.count(closed) for token, closed in apply_rules(tape, tokenizer.bpe.rules)}
    tokens, rare = uses.total(), set()
    numbers = array("i", Counts(tokens, len(uses), 0))
    for left, right, token, _ in tokenizer.merges:
        joined = joins.get(token, 0)
        for changed, change in (token, joined), (left, -joined), (right, -joined):
            uses[changed] += change
            if uses[changed] < RARE and changed >= tokenizer.merges[0].id:
                rare.add(changed)
            if not uses[changed]:
                del uses[changed]
        tokens -= joined
        numbers.extend(Counts(tokens, len(uses), len(rare)))
    return Triples(numbers, Counts)


@remember
def counts_of(bpe: Handle, text: Corpus) -> Sequence[Counts]:
    with turn_for(text.size):
        return counts_by_merges(bpe.tokenizer, text.text)


def cut_short(bpe: Handle, merges: int, text: Corpus) -> Measurement:
    """Measure BPE with only its first merges, without encoding the text again."""
    whole, by_merges = bpe.measure(text), counts_of(bpe, text)
    tokens, distinct, _ = by_merges[merges]
    return whole._replace(
        tokens=tokens,
        vocab_size=whole.vocab_size - (len(by_merges) - 1) + merges,
        distinct_tokens=distinct,
        compression_ratio=compression_ratio(text.size, tokens),
    )
