"""Unigram by listing every cut of every word. The oracle of the model and its trainer."""

from collections import Counter
from math import exp, log

from bpe.unigram_trainer import LEAST_COUNT


def every_cut(word, tokens):
    if not word:
        return [()]
    heads = [word[:end] for end in range(1, len(word) + 1) if word[:end] in tokens]
    return [(head, *rest) for head in heads for rest in every_cut(word[len(head) :], tokens)]


def substrings(word_counts):
    """Of whole characters, as bytes."""
    counts = Counter()
    for word, count in word_counts.items():
        for start in range(len(word)):
            for end in range(start + 1, len(word) + 1):
                counts[word[start:end].encode()] += count
    return counts


def log_shares(counts):
    floored = {token: max(count, LEAST_COUNT) for token, count in counts.items()}
    total = sum(floored.values())
    return {token: log(count / total) for token, count in floored.items()}


def score(cut, log_probs):
    return sum(log_probs[token] for token in cut)


def em_pass(word_counts, log_probs):
    expected = dict.fromkeys(log_probs, 0)
    for word, count in word_counts.items():
        cuts = {cut: exp(score(cut, log_probs)) for cut in every_cut(word.encode(), log_probs)}
        total = sum(cuts.values())
        for cut, probability in cuts.items():
            for token in cut:
                expected[token] += count * probability / total
    return log_shares(expected)


def loss(word_counts, log_probs, without=None):
    tokens = log_probs.keys() - {without}
    return -sum(
        count * max(score(cut, log_probs) for cut in every_cut(word.encode(), tokens))
        for word, count in word_counts.items()
    )
