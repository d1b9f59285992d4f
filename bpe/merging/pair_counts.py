"""A faster way to find the most frequent pair than counting all pairs after each merge.

All occurrences of a pair appear at once, when the younger of its tokens is made. From then on it
can only lose some. So an entry in the heap is at worst too hopeful, and it is enough to bring it
up to date when it reaches the top. And a pair that is too rare now will stay so.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush, nsmallest
from typing import Any

from bpe.merging.tape import Tape
from bpe.merging.ties import TieBreak
from bpe.model import Occurrences
from bpe.settings import Settings
from bpe.text.alphabet import WALL

# Minus the count, tie-break, left, right, and gaps that held the pair. The smallest is the best.
Candidate = tuple[int, Any, int, int, Sequence[int]]
PairTest = Callable[[int, int], bool]


def no_pair(left: int, right: int) -> bool:
    return False


class PairCounts:
    def __init__(
        self,
        tape: Tape,
        break_tie: TieBreak,
        settings: Settings,
        passes_over: PairTest = no_pair,
    ) -> None:
        self.counts: dict[int, dict[int, int]] = defaultdict(dict)  # by left, then right
        self._tape, self._break_tie, self._min_count = tape, break_tie, settings.min_count
        self._passes_over = passes_over
        self._merges_left = settings.max_merges
        self._spare_singles = 0
        # Most pairs are too rare ever to win. In prose, the last of k merges has a count of about
        # length / 30k. A guess that proves too high costs only a second look at the tape.
        self._start_afresh(tape.length // (50 * (settings.max_merges + 1)))

    def best(self, limit: int, at_least: int) -> list[Candidate]:
        leaders = self._lead(limit, at_least)
        while len(leaders) < limit and self._least > max(at_least, self._min_count, 2):
            self._start_afresh(self._least // 4)
            leaders = self._lead(limit, at_least)
        # Even with `min_count=1`, the many pairs that occur once can wait until no other is left.
        wants_singles = at_least <= self._min_count == 1 and limit > self._spare_singles
        if wants_singles and not self._lead(1, 2):
            self._rank_singles(limit)
            leaders = self._lead(limit, at_least)
        return leaders

    def take(self, left: int, right: int) -> tuple[Sequence[int], int]:
        """Remove any pair. Returns gaps among which are all that hold it, and its count."""
        self._merges_left -= 1
        count = self.counts[left].pop(right, 0)
        if self._leaders and self._leaders[0][2:4] == (left, right):
            return self._leaders.pop(0)[-1], count
        gaps = self._tape.find(left, right)
        return gaps, self._tape.count(gaps)

    def replace(self, left: int, right: int, token: int, made: list[Occurrences]) -> None:
        """Update the counts after a merge.

        Each new pair replaces an old one: `x lo` was `x l`, and `lo w` was `o w`.
        """
        for before, after, _, count in made:
            old_counts = self.counts[right if before == token else before]
            old_after = left if after == token else after
            if old_after in old_counts:
                old_counts[old_after] -= count
        self._enter(made)

    def _enter(self, pairs: Iterable[Occurrences]) -> None:
        for left, right, gaps, count in pairs:
            if count >= self._least:
                self.counts[left][right] = count
                tie = self._break_tie(left, right, gaps)
                heappush(self._heap, (-count, tie, left, right, gaps))

    def _lead(self, limit: int, at_least: int) -> list[Candidate]:
        """Move the leading pairs to a sorted list, so that a look at them leaves the heap alone."""
        heap, leaders, counts = self._heap, self._leaders, self.counts
        for stale in [each for each in leaders if counts[each[2]].get(each[3]) != -each[0]]:
            leaders.remove(stale)
            heappush(heap, stale)
        while heap and -heap[0][0] >= at_least:
            if len(leaders) >= limit and leaders[limit - 1] < heap[0]:
                break
            negated_count, _, left, right, gaps = best = heappop(heap)
            count = 0 if self._passes_over(left, right) else counts[left].get(right, 0)
            if count == -negated_count:
                insort(leaders, best)
                if len(leaders) > limit:
                    heappush(heap, leaders.pop())
            elif count >= self._least:
                tie = self._break_tie(left, right, self._tape.remaining(left, right, gaps))
                heappush(heap, (-count, tie, left, right, gaps))
        return [each for each in leaders[:limit] if -each[0] >= at_least]

    def _start_afresh(self, least: int) -> None:
        self._least = max(least, self._min_count, 2)
        self._heap: list[Candidate] = []
        self._leaders: list[Candidate] = []
        self._enter(self._tape.pairs(self._least))

    def _rank_singles(self, wanted: int) -> None:
        self._least, self._spare_singles, self._heap, self._leaders = 1, wanted, [], []
        # Each merge now uses up one pair and at most its two neighbours.
        needed = 3 * self._merges_left + wanted
        sides = enumerate(zip(self._tape.left_of, self._tape.right_of, strict=True))
        singles = ((left, right, (gap,), 1) for gap, (left, right) in sides if left > WALL < right)
        allowed = (pair for pair in singles if not self._passes_over(*pair[:2]))
        self._enter(nsmallest(needed, allowed, lambda pair: self._break_tie(*pair[:3])))
