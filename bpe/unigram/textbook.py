"""Unigram in its plainest form. The fast version is tested against it.

It lists every way to cut each word, so it suits only short words. A token is its bytes.

>>> log_probs = train({"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}, vocab_size=9)
>>> [token for token in log_probs if len(token) > 1]
[b'hug', b'pun']
>>> encode("hugs", log_probs)
(b'hug', b's')
"""

from collections import Counter
from collections.abc import Collection, Mapping
from math import exp, log

EM_PASSES = 2
LEAST_COUNT = 0.01  # keeps an unused token possible
PRUNED_SHARE = 0.2
DECIMALS = 12  # with more, JSON parsers disagree on the last bit, which decides ties

WordCounts = Mapping[str, int]
LogProbs = dict[bytes, float]
Cut = tuple[bytes, ...]


def train(word_counts: WordCounts, vocab_size: int) -> LogProbs:
    """Start from every substring, and remove those that are missed least until few are left."""
    log_probs = log_shares(substrings(word_counts))
    while True:
        for _ in range(EM_PASSES):
            log_probs = em_pass(word_counts, log_probs)
        longer = [token for token in log_probs if len(token.decode()) > 1]
        if len(log_probs) <= vocab_size or not longer:
            return log_probs
        # Rounding lets equal costs tie. Then the less likely token goes first, and then the longer.
        now = loss(word_counts, log_probs)
        costs = {token: round(loss(word_counts, log_probs, token) - now, 9) for token in longer}
        longer.sort(key=lambda token: (len(token.decode()), token), reverse=True)
        longer.sort(key=lambda token: (costs[token], log_probs[token]))
        for token in longer[: min(a_share_of(len(longer)), len(log_probs) - vocab_size)]:
            del log_probs[token]


def a_share_of(tokens: int) -> int:
    """Return how many of so many tokens one round may remove: a fifth, and at least one."""
    return max(1, int(tokens * PRUNED_SHARE))


def encode(word: str, log_probs: LogProbs) -> Cut:
    """Return the likeliest way to cut a word."""
    return max(every_cut(word.encode(), log_probs), key=lambda cut: score(cut, log_probs))


def em_pass(word_counts: WordCounts, log_probs: LogProbs) -> LogProbs:
    """Estimate the probabilities again, by expectation and maximization (EM).

    Count the tokens of every cut of every word, each cut weighted by how likely it is.
    """
    expected = dict.fromkeys(log_probs, 0.0)
    for word, count in word_counts.items():
        cuts = {cut: exp(score(cut, log_probs)) for cut in every_cut(word.encode(), log_probs)}
        total = sum(cuts.values())
        for cut, probability in cuts.items():
            for token in cut:
                expected[token] += count * probability / total
    return log_shares(expected)


def loss(word_counts: WordCounts, log_probs: LogProbs, without: bytes | None = None) -> float:
    """Return -log of the probability of the corpus, with each word cut in its likeliest way."""
    allowed = {token: log_prob for token, log_prob in log_probs.items() if token != without}
    return -sum(
        count * score(encode(word, allowed), allowed) for word, count in word_counts.items()
    )


def score(cut: Cut, log_probs: LogProbs) -> float:
    return sum(log_probs[token] for token in cut)


def every_cut(word: bytes, tokens: Collection[bytes]) -> list[Cut]:
    if not word:
        return [()]
    heads = [word[:end] for end in range(1, len(word) + 1) if word[:end] in tokens]
    return [(head, *rest) for head in heads for rest in every_cut(word[len(head) :], tokens)]


def substrings(word_counts: WordCounts) -> Counter[bytes]:
    """Count every run of whole characters in the words."""
    counts: Counter[bytes] = Counter()
    for word, count in word_counts.items():
        for start in range(len(word)):
            for end in range(start + 1, len(word) + 1):
                counts[word[start:end].encode()] += count
    return counts


def log_shares(counts: Mapping[bytes, float]) -> LogProbs:
    """Turn counts into log probabilities."""
    floored = {token: max(count, LEAST_COUNT) for token, count in counts.items()}
    total = sum(floored.values())
    return {token: round(log(count / total), DECIMALS) for token, count in floored.items()}
