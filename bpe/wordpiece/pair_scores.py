"""A faster way to find the best pair than scoring all pairs after each merge.

A merge makes its two tokens rarer, which raises the score of every other pair that they are in,
and a common token is in thousands. But it raises them all by the same factor. So each pair waits
in the heap of its commoner token, its *host*, in an order that leaves the host's count out, and
only the leader of each host competes in the main heap.

As in BPE's trainer, an entry may be too hopeful, and is brought up to date at the top of its heap.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

from bpe.merging.tape import Tape
from bpe.merging.ties import TieBreak
from bpe.model import Pair

# A key, the tie-break, a serial number and the pair. The smallest is the best.
Entry = tuple[int, Any, int, "_Standing"]


class Scored(NamedTuple):
    left: int
    right: int
    count: int  # type: ignore[assignment]  # hides tuple.count, which nobody needs here
    left_count: int
    right_count: int

    @property
    def score(self) -> Fraction:
        return Fraction(self.count, self.left_count * self.right_count)


@dataclass(slots=True, eq=False)
class _Standing:
    left: int
    right: int
    count: int
    gaps: Sequence[int]  # all that ever held the pair
    tie: Any
    count_at_tie: int
    host: int = 0
    guest: int = 0
    serial: int = 0  # of its latest entry; the others are void


class PairScores:
    def __init__(self, tape: Tape, break_tie: TieBreak, min_count: int) -> None:
        self._tape, self._break_tie, self._min_count = tape, break_tie, min_count
        self._token_counts: Counter[int] = Counter()
        for token, weight in zip(tape.right_of, tape.weight, strict=True):
            self._token_counts[token] += weight
        # Keys are 1 / score times this, rounded down: whole numbers, and equal only in a true tie.
        self._scale = self._token_counts.total() ** 2
        self._pairs: dict[Pair, _Standing] = {}
        self._serials = count()
        self._by_count: list[Entry] = []
        self._start_afresh()

    def enter(self, left: int, right: int, gaps: Sequence[int], total: int) -> None:
        """Start to score a pair.

        A pair's count never rises, so one that is too rare now is left out for good.
        """
        if total >= self._min_count:
            tie = self._break_tie(left, right, gaps)
            pair = self._pairs[left, right] = _Standing(left, right, total, gaps, tie, total)
            heappush(self._by_count, (-total, tie, next(self._serials), pair))
            self._seat(pair)

    def lose(self, left: int, right: int, occurrences: int) -> None:
        if pair := self._pairs.get((left, right)):
            pair.count -= occurrences
            if pair.count < self._min_count:
                pair.gaps = ()
                del self._pairs[left, right], self._as_guest[pair.guest][pair]

    def join(self, left: int, right: int, token: int, times: int) -> None:
        self._token_counts[token] = times
        for half in (left, right):
            self._token_counts[half] -= times
        for half in {left, right}:
            for pair in self._as_guest[half]:
                self._file(pair)
            self._announce(half)
        if self._entries > 4 * len(self._pairs) + 1000:  # mostly void
            self._start_afresh()

    def best(self, limit: int) -> list[Scored]:
        """Return the leading pairs in order, among those that reach `min_count`."""
        taken: list[_Standing] = []
        while len(taken) < limit and self._main:
            key, tie, serial, pair = heappop(self._main)
            if serial == self._announced[pair.host]:
                if self._leader(pair.host) is pair and (key, tie) == (self._key(pair), pair.tie):
                    taken.append(heappop(self._hosted[pair.host])[-1])
                self._announce(pair.host)
        for pair in taken:
            self._file(pair)
        return list(map(self._scored, taken))

    def most_frequent(self) -> Scored | None:
        """Return the pair that BPE would merge now."""
        while self._by_count:
            negated_count, _, serial, pair = self._by_count[0]
            if pair.count == -negated_count:
                return self._scored(pair)
            heappop(self._by_count)
            if pair.gaps:
                heappush(self._by_count, (-pair.count, self._current_tie(pair), serial, pair))
        return None

    def gaps(self, left: int, right: int) -> list[int]:
        return list(self._tape.remaining(left, right, self._pairs[left, right].gaps))

    def _start_afresh(self) -> None:
        self._hosted: dict[int, list[Entry]] = defaultdict(list)
        self._as_guest: dict[int, dict[_Standing, None]] = defaultdict(dict)
        self._main: list[Entry] = []
        self._announced: dict[int, int] = {}  # the serial of each host's latest entry there
        self._entries = 0
        for pair in self._pairs.values():
            self._seat(pair)

    def _seat(self, pair: _Standing) -> None:
        pair.guest, pair.host = sorted((pair.left, pair.right), key=self._token_counts.__getitem__)
        self._as_guest[pair.guest][pair] = None
        self._file(pair)

    def _file(self, pair: _Standing) -> None:
        """Put a pair in its host's heap, and tell the main heap if it leads there."""
        heap = self._hosted[pair.host]
        self._push(heap, pair)
        if heap[0][-1] is pair:
            self._announce(pair.host)

    def _push(self, heap: list[Entry], pair: _Standing) -> None:
        pair.serial = next(self._serials)
        key = self._token_counts[pair.guest] * self._scale // pair.count
        heappush(heap, (key, pair.tie, pair.serial, pair))
        self._entries += 1

    def _leader(self, host: int) -> _Standing | None:
        heap = self._hosted[host]
        while heap:
            key, tie, serial, pair = heap[0]
            if pair.gaps and serial == pair.serial:
                now = self._token_counts[pair.guest] * self._scale // pair.count
                if (key, tie) == (now, self._current_tie(pair)):
                    return pair
                heappop(heap)
                self._push(heap, pair)
            else:
                heappop(heap)
        return None

    def _announce(self, host: int) -> None:
        self._announced[host] = serial = next(self._serials)
        if pair := self._leader(host):
            heappush(self._main, (self._key(pair), pair.tie, serial, pair))
            self._entries += 1

    def _key(self, pair: _Standing) -> int:
        counts = self._token_counts
        return counts[pair.left] * counts[pair.right] * self._scale // pair.count

    def _current_tie(self, pair: _Standing) -> Any:
        if pair.count_at_tie != pair.count:
            gaps = self._tape.remaining(pair.left, pair.right, pair.gaps)
            pair.tie, pair.count_at_tie = self._break_tie(pair.left, pair.right, gaps), pair.count
        return pair.tie

    def _scored(self, pair: _Standing) -> Scored:
        counts = self._token_counts
        return Scored(pair.left, pair.right, pair.count, counts[pair.left], counts[pair.right])
