"""How often a corpus uses each token."""

from array import array
from collections import Counter
from typing import NamedTuple

from bpe.model import Progress
from bpe.subword import SubwordTokenizer
from bpe.tokenizer import BPETokenizer

RARE = 5  # a token with fewer uses is rarely used


class Usage(NamedTuple):
    uses: "array[int]"  # by id
    swallowed: frozenset[int]  # they appeared in the corpus, and later merges took every use


def usage(tokenizer: SubwordTokenizer, corpus: str, progress: Progress | None = None) -> Usage:
    counts = Counter(tokenizer.words(corpus, special_tokens=True))
    words = [word for word in counts if isinstance(word, str)]
    uses = Counter({token: counts[token] for token in tokenizer.added_tokens if token in counts})
    for done, (word, ids) in enumerate(zip(words, tokenizer.encode_words(words), strict=True)):
        count = counts[word]
        for token in ids:
            uses[token] += count
        if progress and done % 500 == 0:
            progress(done, len(words))
    appeared = set(uses)
    for merge in reversed(tokenizer.merges) if isinstance(tokenizer, BPETokenizer) else ():
        if merge.id in appeared:
            appeared |= {merge.left, merge.right}
    by_id = array("i", (uses.get(token, 0) for token in range(tokenizer.vocab_size)))
    return Usage(by_id, frozenset(appeared - uses.keys()))
