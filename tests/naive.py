"""`bpe.textbook` under any alphabet and tie rule."""

from collections import Counter

from bpe.text.alphabet import Alphabet
from bpe.textbook import count_pairs, replace_pair
from tests.support import split_words


def choose(rule, words, spellings):
    counts = count_pairs(words)
    if rule == "frequent_word":
        by_frequency = Counter(map(tuple, words)).most_common()
        reading_order = count_pairs(word for word, _ in by_frequency)
    else:
        reading_order = counts
    tied = [pair for pair in reading_order if counts[pair] == max(counts.values())]
    if rule in ("first", "frequent_word"):
        return tied[0]
    if rule == "lowest_ids":
        return min(tied)
    extreme = max if rule == "greatest" else min
    return extreme(sorted(tied), key=lambda pair: (spellings[pair[0]], spellings[pair[1]]))


def train(text, settings):
    """The merges, and the corpus as words of tokens before the first and after each."""
    texts = split_words(text, settings)
    alphabet = Alphabet.for_words(texts, settings)
    spellings = list(alphabet.spellings)
    words = [list(alphabet.encode(word)) for word in texts]
    merges, states = [], [words]
    while len(merges) < settings.max_merges:
        counts = count_pairs(words)
        if max(counts.values(), default=0) < settings.min_count:
            break
        left, right = pair = choose(settings.ties, words, spellings)
        merges.append((left, right, len(spellings), counts[pair]))
        words = [replace_pair(word, pair, len(spellings)) for word in words]
        spellings.append(spellings[left] + spellings[right])
        states.append(words)
    return merges, states
