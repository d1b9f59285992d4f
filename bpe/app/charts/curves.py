"""How the figures change with more merges and with more text."""

from collections import Counter
from itertools import accumulate

import regex

from bpe.baselines import ByteTokenizer
from bpe.split import split_words
from bpe.tokenizer import BPETokenizer
from bpe.trainer import train

HELD_OUT_SHARE = 0.2


def tokens_after_each_merge(tokenizer: BPETokenizer, text: str) -> list[int]:
    """Entry k is the length of `text` under the first k merges."""
    words = split_words(text, tokenizer.settings)
    encoder = tokenizer.encoder(Counter(words))
    changes = [0] * len(tokenizer.merges)
    for token, closed in encoder.steps():
        changes[token - len(tokenizer.alphabet)] = -encoder.tape.count(closed)
    return list(accumulate(changes, initial=sum(encoder.tape.weight) - len(words)))


def spread(last: int, points: int = 30) -> list[int]:
    """Whole numbers from 0 to `last`, dense at the start, where curves bend."""
    even = {round(last * index / points) for index in range(points + 1)}
    return sorted(even | {round(last ** (index / points)) for index in range(1, points + 1)})


def vocabulary_growth(corpus: str, trained: BPETokenizer) -> list[tuple[str, int, int]]:
    """Tokenizer, bytes read and vocabulary size, for ever longer beginnings of the corpus."""
    rows = [("word", 0, 1)]
    seen: set[str] = set()
    done = read = 0
    for share in range(1, 33):
        end = _word_end(corpus, len(corpus) * share // 32)
        if end > done:
            seen.update(corpus[done:end].split())
            read += len(corpus[done:end].encode())
            rows.append(("word", read, len(seen) + 1))
            done = end
    rows += [("byte", at, ByteTokenizer.vocab_size) for at in (0, read)]
    # Each BPE point is a training run of its own. Doubling keeps their sum below one whole run.
    settings = trained.settings
    for end in sorted({0, *(len(corpus) >> halvings for halvings in range(1, 6))} - {len(corpus)}):
        rows.append(("bpe", len(corpus[:end].encode()), train(corpus[:end], settings).vocab_size))
    return [*rows, ("bpe", read, trained.vocab_size)]


def hold_out(corpus: str) -> tuple[str, str]:
    """The corpus as a part to train on and an end to measure on, cut between words if it can be.

    >>> hold_out("low lower lowest slower slowest")
    ('low lower lowest slower', ' slowest')
    """
    cut = int(len(corpus) * (1 - HELD_OUT_SHARE))
    space = regex.compile(r"(?r)\s").search(corpus, cut // 2, cut + 1)
    cut = space.start() if space else cut
    return corpus[:cut], corpus[cut:]


def _word_end(text: str, start: int) -> int:
    space = regex.compile(r"\s").search(text, start)
    return space.start() if space else len(text)


def opening(text: str, length: int) -> str:
    """About `length` characters. It ends with a word, which cut in two would be unknown."""
    end = _word_end(text[: 2 * length], length)
    return text[:end]
