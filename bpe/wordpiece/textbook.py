"""WordPiece in its plainest form, as courses teach it. The fast version is tested against it.

A token is its spelling, with `##` in front if it stands inside a word.

>>> vocabulary = train({"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}, max_merges=3)
>>> vocabulary[-3:]
['##gs', 'hu', 'hugs']
>>> encode("bugs", vocabulary), encode("mug", vocabulary)
(['b', '##u', '##gs'], ['[UNK]'])
"""

from collections import Counter
from collections.abc import Collection, Mapping
from fractions import Fraction
from itertools import pairwise

from bpe.textbook import replace_pair

Corpus = list[tuple[list[str], int]]  # each word's tokens, and how often the word occurs


def train(word_counts: Mapping[str, int], max_merges: int) -> list[str]:
    """Join the pair with the highest score into a new token, and repeat. Return the vocabulary."""
    corpus = [
        ([word[0], *("##" + letter for letter in word[1:])], count)
        for word, count in word_counts.items()
    ]
    vocabulary = sorted({token for word, _ in corpus for token in word})
    for _ in range(max_merges):
        scores = score_pairs(corpus)
        if not scores:
            break
        left, right = max(scores, key=scores.__getitem__)  # in a tie, the pair that was seen first
        token = left + right.removeprefix("##")
        vocabulary.append(token)
        corpus = [(replace_pair(word, (left, right), token), count) for word, count in corpus]
    return vocabulary


def score_pairs(corpus: Corpus) -> dict[tuple[str, str], Fraction]:
    """Divide each pair's count by the counts of its two tokens."""
    tokens: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    for word, count in corpus:
        for token in word:
            tokens[token] += count
        for pair in pairwise(word):
            pairs[pair] += count
    return {pair: Fraction(pairs[pair], tokens[pair[0]] * tokens[pair[1]]) for pair in pairs}


def encode(word: str, vocabulary: Collection[str]) -> list[str]:
    """Take the longest token that fits, and go on from its end. If none fits, all is unknown."""
    tokens, start = [], 0
    while start < len(word):
        prefix = "##" if start else ""
        ends = range(start + 1, len(word) + 1)
        end = max((end for end in ends if prefix + word[start:end] in vocabulary), default=None)
        if end is None:
            return ["[UNK]"]
        tokens.append(prefix + word[start:end])
        start = end
    return tokens
