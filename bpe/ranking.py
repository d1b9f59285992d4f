"""Which pair is merged next.

Training and encoding differ only in how they rank a pair: by its count, or by when it was learned.
"""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from typing import Any

from bpe.tape import Occurrences, Tape

# Score, tie-break, left, right, gaps. The smallest tuple is the best candidate.
Candidate = tuple[int, Any, int, int, list[int]]
# Gives None for a pair that can never be merged.
Rank = Callable[[int, int, list[int]], Candidate | None]


class Ranking:
    """The pairs of a tape, best first.

    All occurrences of a pair appear at once, when the younger of its tokens is made. From then on
    it can only lose some. So an entry in the heap is at worst too hopeful, and it is enough to
    recount a pair when it reaches the top.
    """

    def __init__(self, tape: Tape, rank: Rank) -> None:
        self.tape = tape
        self._rank = rank
        self._heap: list[Candidate] = []
        self._add(tape.pairs())

    def pop(self) -> Candidate | None:
        """Take out the best pair, or None when none is left."""
        heap = self._heap
        while heap:
            _, _, left, right, gaps = candidate = heappop(heap)
            remaining = self.tape.remaining(left, right, gaps)
            if len(remaining) == len(gaps):
                return candidate
            if remaining and (recounted := self._rank(left, right, remaining)):
                if not heap or recounted < heap[0]:
                    return recounted
                heappush(heap, recounted)
        return None

    def best(self, limit: int, worst_score: float = float("inf")) -> list[Candidate]:
        """The leading pairs in order, left in place."""
        leaders: list[Candidate] = []
        while len(leaders) < limit and (candidate := self.pop()):
            if candidate[0] > worst_score:
                heappush(self._heap, candidate)
                break
            leaders.append(candidate)
        for candidate in leaders:
            heappush(self._heap, candidate)
        return leaders

    def merge(self, candidate: Candidate, token: int) -> tuple[list[int], list[Occurrences]]:
        """Merge a popped pair on the tape, and rank the pairs that this makes."""
        _, _, left, right, gaps = candidate
        closed, made = self.tape.merge(left, right, gaps, token)
        self._add(made)
        return closed, made

    def _add(self, pairs: Iterable[Occurrences]) -> None:
        heap, rank = self._heap, self._rank
        for left, right, gaps in pairs:
            if candidate := rank(left, right, gaps):
                heappush(heap, candidate)
