"""Where Unigram starts: the base symbols, and the most frequent substrings of the words."""

from collections import Counter
from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

import numpy as np
import regex

from bpe.text.alphabet import Alphabet
from bpe.unigram.lattices import Edges, Flags, Ints, Lattices

LONGEST_TOKEN = 16  # characters, as in SentencePiece
LONGEST_WORD = 64  # characters
# Memory goes by edges, 12 bytes each. There is room for the greater of these.
EDGES = 4_000_000
EDGES_PER_CHARACTER = 6

# A long word is cut before a space or after a punctuation mark, if there is one.
_STRETCH = rf"(?s).{{1,{LONGEST_WORD}}}(?:\Z|(?=\s)|(?<=\p{{P}}))|.{{{LONGEST_WORD}}}"


class InitialVocabulary(NamedTuple):
    words: list[str]
    substrings: list[bytes]  # their ids follow the alphabet's
    counts: Ints  # by id: how often it occurs in the corpus, overlaps too
    lattices: Lattices


class _Level(NamedTuple):
    """The substrings of one length."""

    length: int
    starts: Ints  # of each occurrence, in characters
    which: Ints  # substring it is
    example: Ints  # for each substring, its first start
    counts: Ints


def stretches(word: str) -> list[str]:
    """Cut a very long word into several, which training takes as words."""
    return [word] if len(word) <= LONGEST_WORD else regex.findall(_STRETCH, word)


def initial_vocabulary(
    word_counts: Mapping[str, int], alphabet: Alphabet, most: int, min_count: int, strict: bool
) -> InitialVocabulary:
    """Choose the frequent substrings that training starts from.

    With `strict`, a substring has to be shorter than some word that holds it.
    """
    stretch_counts: Counter[str] = Counter()
    for word, count in word_counts.items():
        for stretch in stretches(word):
            stretch_counts[stretch] += count
    words, counts = list(stretch_counts), np.array(list(stretch_counts.values()), np.int64)
    text = "".join(word + " " for word in words)  # each space stands for the end of a word
    lengths = np.array([len(word) for word in words], np.int32)
    characters = np.frombuffer(text.encode("utf-32-le"), np.int32)
    levels = _levels(characters, lengths, counts, most, min_count, strict)

    # In bytes too, a substring is whole characters. `place` leads from the one to the other.
    symbols = np.fromiter(chain.from_iterable((*alphabet.encode(w), -1) for w in words), np.int32)
    in_bytes = isinstance(alphabet.units, bytes)
    place = np.flatnonzero(symbols >> 6 != 0b10) if in_bytes else np.arange(len(symbols))
    place = place.astype(np.int32)
    sizes = np.diff(np.flatnonzero(symbols < 0), prepend=-1) - 1
    base = np.flatnonzero(symbols >= 0).astype(np.int32)
    base_counts = np.bincount(symbols[base], np.repeat(counts, sizes), len(alphabet))

    substrings: list[bytes] = []
    token_counts: list[Ints] = [base_counts.astype(np.int64)]
    batches = [Edges(base, base + 1, symbols[base])]
    for length, starts, which, example, level_counts in levels:
        is_new = place[example + length] - place[example] > 1  # not a base symbol
        ids = (len(alphabet) + len(substrings) + np.cumsum(is_new) - 1).astype(np.int32)
        edges = Edges(place[starts], place[starts + length], ids[which])
        batches.append(edges.where(is_new[which]))
        substrings += [text[start : start + length].encode() for start in example[is_new]]
        token_counts.append(level_counts[is_new])
    del levels
    lattices = Lattices(sizes, counts, (batches.pop() for _ in range(len(batches))))
    return InitialVocabulary(words, substrings, np.concatenate(token_counts), lattices)


def _levels(
    characters: Ints, lengths: Ints, counts: Ints, most: int, min_count: int, strict: bool
) -> list[_Level]:
    """Count substrings of each length in turn.

    A substring is no more frequent than its beginning, so only those that are kept can grow.
    """
    word_at = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths + 1)
    word_ends = np.cumsum(lengths + 1) - 1
    levels: list[_Level] = []
    starts: Ints = np.arange(len(characters), dtype=np.int32)
    which: Ints = np.zeros(len(characters), np.int32)
    for length in range(1, LONGEST_TOKEN + 1):
        fits = starts + length <= word_ends[word_at[starts]]
        starts = starts[fits]
        grown = which[fits].astype(np.int64) << 21 | characters[starts + length - 1]
        _, first, which = np.unique(grown, return_index=True, return_inverse=True)
        totals = np.bincount(which, counts[word_at[starts]]).astype(np.int64)
        wanted = totals >= min_count
        if strict:
            wanted &= np.bincount(which, lengths[word_at[starts]] > length) > 0
        levels.append(_only(wanted, _Level(length, starts, which, starts[first], totals)))
        _keep_most_frequent(levels, most, max(EDGES, EDGES_PER_CHARACTER * len(characters)))
        starts, which = levels[-1].starts, levels[-1].which
    return levels


def _keep_most_frequent(levels: list[_Level], most: int, most_edges: int) -> None:
    """Drop all but the most frequent substrings. Of two that are as frequent, the shorter stays."""
    order = np.argsort(-np.concatenate([level.counts for level in levels]), kind="stable")[:most]
    edges = np.concatenate([np.bincount(level.which) for level in levels])
    kept = np.zeros(len(edges), bool)
    kept[order] = np.cumsum(edges[order]) <= most_edges
    by_level = np.split(kept, np.cumsum([len(level.counts) for level in levels[:-1]], dtype=int))
    for index, chosen in enumerate(by_level):
        if not chosen.all():
            levels[index] = _only(chosen, levels[index])


def _only(chosen: Flags, level: _Level) -> _Level:
    length, starts, which, example, counts = level
    renumbered, stays = np.cumsum(chosen, dtype=np.int32) - 1, chosen[which]
    return _Level(length, starts[stays], renumbered[which[stays]], example[chosen], counts[chosen])
