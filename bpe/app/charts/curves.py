"""How the figures change with more merges."""

from collections import Counter
from itertools import accumulate

from bpe.tokenizer import BPETokenizer


def tokens_after_each_merge(tokenizer: BPETokenizer, text: str) -> list[int]:
    """Entry k is the length of `text` under the first k merges."""
    words = [word for word in tokenizer.words(text) if isinstance(word, str)]
    encoder = tokenizer.encoder(Counter(words))
    changes = [0] * len(tokenizer.merges)
    for token, closed in encoder.steps():
        changes[token - len(tokenizer.alphabet)] = -encoder.tape.count(closed)
    return list(accumulate(changes, initial=sum(encoder.tape.weight) - len(words)))


def spread(last: int, points: int = 30) -> list[int]:
    """Whole numbers from 0 to `last`, dense at the start, where curves bend."""
    even = {round(last * index / points) for index in range(points + 1)}
    return sorted(even | {round(last ** (index / points)) for index in range(1, points + 1)})
