"""Byte-pair encoding, whole, in its plainest form. The rest of the package is tested against it.

A token is a number. 0 to 255 are the bytes, and each merge makes one more.

>>> merges = train(["low", " lower", " lowest"], max_merges=2)
>>> merges
{(108, 111): 256, (256, 119): 257}
>>> encode("slow", merges)
[115, 257]
>>> decode([115, 257], merges)
'slow'
"""

from collections import Counter
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")
Pair = tuple[int, int]
Merges = dict[Pair, int]  # the token that each pair becomes, in the order of learning


def train(words: list[str], max_merges: int, min_count: int = 2) -> Merges:
    """Join the most frequent pair of neighbours into a new token, and repeat."""
    corpus = [list(word.encode()) for word in words]
    merges: Merges = {}
    for token in range(256, 256 + max_merges):
        counts = count_pairs(corpus)
        if not counts or max(counts.values()) < min_count:
            break
        pair, _ = counts.most_common(1)[0]  # in a tie, the pair that was seen first
        merges[pair] = token
        corpus = [replace_pair(word, pair, token) for word in corpus]
    return merges


def encode(word: str, merges: Merges) -> list[int]:
    """Start from bytes, and replay the merges in the order in which they were learned."""
    tokens = list(word.encode())
    for pair, token in merges.items():
        tokens = replace_pair(tokens, pair, token)
    return tokens


def decode(tokens: list[int], merges: Merges) -> str:
    """Look up each token's bytes, and join them."""
    vocabulary = {byte: bytes([byte]) for byte in range(256)}
    for (left, right), token in merges.items():
        vocabulary[token] = vocabulary[left] + vocabulary[right]
    return b"".join(vocabulary[token] for token in tokens).decode(errors="replace")


def count_pairs(corpus: list[list[int]]) -> Counter[Pair]:
    """Count the pairs of neighbours. Overlaps count: `aaa` holds the pair (a, a) twice."""
    return Counter(pair for word in corpus for pair in pairwise(word))


def replace_pair(word: list[T], pair: tuple[T, T], token: T) -> list[T]:
    """Put the token in the pair's place, from left to right: `aaa` becomes `aa a`."""
    merged: list[T] = []
    for symbol in word:
        if merged and (merged[-1], symbol) == pair:
            merged[-1] = token
        else:
            merged.append(symbol)
    return merged
