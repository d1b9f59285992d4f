"""A faster way to do what `textbook.py` does: on the lattices of all words at once.

A *place* is a gap before, inside or after a word. Column k holds every edge that starts k symbols
into its word, so one pass over the columns is one pass over every word.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

NO_TOKEN = -1


class Edges(NamedTuple):
    starts: Ints
    ends: Ints
    tokens: Ints

    def where(self, chosen: Flags | Ints) -> "Edges":
        return Edges(self.starts[chosen], self.ends[chosen], self.tokens[chosen])


class Cuts(NamedTuple):
    """The likeliest cut of every word."""

    ending: Ints  # by place: the token that ends there, or NO_TOKEN
    log_probs: Floats  # by word


class Lattices:
    def __init__(self, sizes: Ints, counts: Ints, batches: Iterator[Edges]) -> None:
        """Take the words' sizes and counts, and edges that number the places in reading order."""
        self.counts = counts
        last = np.cumsum(sizes + 1) - 1
        word_at = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes + 1)
        column_at = (np.arange(len(word_at)) - (last - sizes)[word_at]).astype(np.int16)
        # Numbered column by column, the places are visited in order, which is much faster.
        order = np.argsort(column_at, kind="stable")
        place = np.empty(len(order), np.int32)
        place[order] = np.arange(len(order))
        self.word_at, self.first, self.last = word_at[order], place[last - sizes], place[last]
        parts: list[list[Edges]] = [[] for _ in range(sizes.max(initial=0))]
        for starts, ends, tokens in batches:
            columns, edges = column_at[starts], Edges(place[starts], place[ends], tokens)
            groups = np.split(np.argsort(columns, kind="stable"), np.cumsum(np.bincount(columns)))
            for part, group in zip(parts, groups, strict=False):
                part.append(edges.where(group))
        self._columns = [
            Edges(*map(np.concatenate, zip(*parts.pop(0), strict=True))) for _ in range(len(parts))
        ]

    def keep(self, is_kept: Flags) -> None:
        """Drop the edges of all other tokens."""
        for index, edges in enumerate(self._columns):
            self._columns[index] = edges.where(is_kept[edges.tokens])

    def expected_counts(self, log_probs: Floats) -> Floats:
        """Count each token's uses, weighing every cut of a word by its probability."""
        total = self._at_the_start()  # of all the paths to each place
        for starts, ends, tokens in self._columns:  # within a column, no two edges share an end
            total[ends] = np.logaddexp(total[ends], total[starts] + log_probs[tokens])
        # Each word's count flows back from its end, and divides among the edges that arrive.
        flow, expected = np.zeros(len(total)), np.zeros(len(log_probs))
        flow[self.last] = self.counts
        for starts, ends, tokens in reversed(self._columns):
            share = flow[ends] * np.exp(total[starts] + log_probs[tokens] - total[ends])
            np.add.at(flow, starts, share)
            np.add.at(expected, tokens, share)
        return expected

    def best_cuts(self, log_probs: Floats) -> Cuts:
        """Find every word's best cut, as `Unigram.cut` does, ties included."""
        best, last_token = self._at_the_start(), np.full(len(self.word_at), NO_TOKEN, np.int32)
        for starts, ends, tokens in self._columns:
            scores = best[starts] + log_probs[tokens]
            wins = scores > best[ends]
            best[ends[wins]], last_token[ends[wins]] = scores[wins], tokens[wins]
        is_cut = np.zeros(len(best), bool)
        is_cut[self.last] = True
        for starts, ends, tokens in reversed(self._columns):
            is_cut[starts[is_cut[ends] & (last_token[ends] == tokens)]] = True
        return Cuts(np.where(is_cut, last_token, NO_TOKEN), best[self.last])

    def words_at(self, places: Flags) -> Ints:
        """Return the words that hold these places, from the most frequent."""
        words = np.unique(self.word_at[places])
        return words[np.argsort(-self.counts[words], kind="stable")]

    def tokens_of(self, word: int, cuts: Cuts) -> list[int]:
        ending = cuts.ending[self.word_at == word]
        return [token for token in ending.tolist() if token != NO_TOKEN]

    def added_losses(self, log_probs: Floats, cuts: Cuts, first_prunable: int) -> Floats:
        """Work out how much the loss would rise if each token were removed.

        In the first pass every word does without one of its tokens, in the second another, ...
        """
        places = np.flatnonzero(cuts.ending >= first_prunable)
        uses = self.word_at[places].astype(np.int64) * len(log_probs) + cuts.ending[places]
        words, tokens = np.divmod(np.unique(uses), len(log_probs))
        turns = np.arange(len(words)) - np.searchsorted(words, words)
        added, columns = np.zeros(len(log_probs)), list(self._columns)
        turns_at = np.bincount(words, minlength=len(self.counts))[self.word_at]
        taking_part = len(self.counts)
        for turn in range(turns.max(initial=-1) + 1):
            word, token = words[turns == turn], tokens[turns == turn]
            if len(word) < 0.7 * taking_part:  # leave out the words that have had all their turns
                columns = [edges.where(turns_at[edges.starts] > turn) for edges in columns]
                columns, taking_part = [edges for edges in columns if len(edges.ends)], len(word)
            banned = np.full(len(self.counts), NO_TOKEN, np.int32)
            banned[word] = token
            best = self._best_without(banned[self.word_at], columns, log_probs)
            lost = cuts.log_probs[word] - best[self.last[word]]
            np.add.at(added, token, self.counts[word] * lost)
        return added

    def _best_without(self, banned_at: Ints, columns: list[Edges], log_probs: Floats) -> Floats:
        best = self._at_the_start()
        for starts, ends, tokens in columns:
            scores = best.take(starts) + log_probs.take(tokens)
            scores[tokens == banned_at.take(starts)] = -np.inf
            np.maximum.at(best, ends, scores)
        return best

    def _at_the_start(self) -> Floats:
        """Return a log probability for each place, before any edge is followed."""
        log_probs = np.full(len(self.word_at), -np.inf)
        log_probs[self.first] = 0
        return log_probs
