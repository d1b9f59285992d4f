"""The textbook WordPiece with every setting, and with the figures of each step."""

from collections import Counter
from fractions import Fraction
from itertools import chain, pairwise

from bpe.textbook import replace_pair


def symbols(word, base):
    units = [bytes([byte]) for byte in word.encode()] if base == "bytes" else map(str.encode, word)
    first, *rest = units
    return [first, *(b"##" + unit for unit in rest)]


def in_tie_order(pairs, rule, words, vocabulary):
    if rule == "frequent_word":
        words = [word for word, _ in Counter(map(tuple, words)).most_common()]
    if rule in ("first", "frequent_word"):
        return sorted(pairs, key=[pair for word in words for pair in pairwise(word)].index)
    if rule == "lowest_ids":
        return sorted(pairs, key=lambda pair: [vocabulary.index(token) for token in pair])
    return sorted(pairs, reverse=rule == "greatest")


def passes_for_another_token(left, right):
    joined = left + right[2:]
    return not left.startswith(b"##") and (joined.startswith(b"##") or joined == b"[UNK]")


def steps(texts, settings, alphabet):
    """Before each merge and at the end: the rows by score, the most frequent row, the words."""
    words, vocabulary = [symbols(text, settings.base) for text in texts], list(alphabet)
    while True:
        tokens = Counter(chain.from_iterable(words))
        pairs = Counter(pair for word in words for pair in pairwise(word))
        rows = [
            (left, right, pairs[left, right], tokens[left], tokens[right])
            for left, right in in_tie_order(pairs, settings.ties, words, vocabulary)
            if pairs[left, right] >= settings.min_count
            and not passes_for_another_token(left, right)
        ]
        by_score = sorted(rows, key=lambda row: -Fraction(row[2], row[3] * row[4]))
        yield by_score, max(rows, key=lambda row: row[2], default=None), words
        if not rows or len(vocabulary) - len(alphabet) == settings.max_merges:
            return
        left, right = by_score[0][:2]
        vocabulary.append(left + right[2:])
        words = [replace_pair(word, (left, right), vocabulary[-1]) for word in words]
