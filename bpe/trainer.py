"""Learning merges fast. The result is that of `textbook.train`, without counting all anew."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import heappop, heappush, nsmallest
from typing import Any, NamedTuple

from bpe.alphabet import Alphabet
from bpe.errors import InputError
from bpe.model import Merge, Pair, Progress
from bpe.settings import Settings
from bpe.split import count_words
from bpe.tape import Occurrences, Tape
from bpe.ties import tie_break
from bpe.tokenizer import BPETokenizer

# Minus the count, tie-break, left, right, and gaps that held the pair. The smallest is the best.
Candidate = tuple[int, Any, int, int, tuple[int, ...]]


class Learned(NamedTuple):
    merge: Merge
    closed: list[int]  # gaps
    made: list[Occurrences]  # the pairs that the new token is part of


def train(
    text: str | Iterable[str], settings: Settings | None = None, *, progress: Progress | None = None
) -> BPETokenizer:
    """Learn a tokenizer. `progress(done, total)` is called after each merge.

    >>> train("aaaaa").merges
    (Merge(left=97, right=97, id=256, count=4),)
    """
    settings = settings or Settings()
    trainer = Trainer(count_words(text, settings), settings)
    for done, _ in enumerate(trainer.run(), start=1):
        if progress:
            progress(done, settings.max_merges)
    return trainer.tokenizer()


class Trainer:
    """Keeps the pairs in a heap, with the most frequent on top.

    All occurrences of a pair appear at once, when the younger of its tokens is made. From then on
    it can only lose some. So an entry in the heap is at worst too hopeful, and it is enough to
    bring it up to date when it reaches the top.
    """

    def __init__(self, word_counts: Mapping[str, int], settings: Settings) -> None:
        self.settings = settings
        self.alphabet = Alphabet.for_words(word_counts, settings)
        self.tape = Tape(word_counts, self.alphabet)
        self.break_tie = tie_break(settings.ties, self.tape, self.alphabet)
        self.merges: list[Merge] = []
        self.counts: dict[int, dict[int, int]] = defaultdict(dict)  # by left, then right
        self._heap: list[Candidate] = []
        # A count never rises, so a pair that is too rare now can be forgotten.
        self._least = max(settings.min_count, 2)
        self._spare_singles = 0
        for pair in self.tape.pairs():
            self._add(*pair)

    def run(self, choose: Callable[[], Pair | None] | None = None) -> Iterator[Learned]:
        """The training loop. `choose` may name another pair than the winner, or None to stop."""
        choose = choose or self.winner
        while len(self.merges) < self.settings.max_merges and (pair := choose()):
            yield self._merge(*pair)

    def winner(self) -> Pair | None:
        """The most frequent pair, unless even that is too rare."""
        self._rank_singles_if_due(1)
        top = self._top(self.settings.min_count)
        return (top[2], top[3]) if top else None

    def best(self, limit: int, at_least: int = 1) -> list[Candidate]:
        """The leading pairs in order. Those that occur once or under `min_count` may be missing."""
        self._rank_singles_if_due(limit)
        leaders: list[Candidate] = []
        while len(leaders) < limit and self._top(at_least):
            leaders.append(heappop(self._heap))
        for candidate in leaders:
            heappush(self._heap, candidate)
        return leaders

    def count(self, left: int, right: int) -> int:
        """How often any pair occurs now."""
        return self.tape.count(self.tape.find(left, right))

    def tokenizer(self) -> BPETokenizer:
        return BPETokenizer(self.settings, self.alphabet, self.merges)

    def _merge(self, left: int, right: int) -> Learned:
        gaps: Iterable[int]
        if (top := self._top(1)) and top[2:4] == (left, right):
            count, gaps = -top[0], heappop(self._heap)[-1]
        else:
            gaps = self.tape.find(left, right) if min(left, right) >= 0 else []
            count = self.tape.count(gaps)
        if not count:
            raise InputError(f"Merge {len(self.merges) + 1:,} joins a pair that does not occur.")
        token = len(self.alphabet) + len(self.merges)
        self.merges.append(Merge(left, right, token, count))
        self.counts[left].pop(right, None)
        closed, made = self.tape.merge(left, right, gaps, token)
        for before, after, at in made:
            count = self._add(before, after, at)
            # Each new pair replaces an old one: `x lo` was `x l`, and `lo w` was `o w`.
            old_counts = self.counts[right if before == token else before]
            old_after = left if after == token else after
            if old_after in old_counts:
                old_counts[old_after] -= count
        return Learned(self.merges[-1], closed, made)

    def _add(self, left: int, right: int, gaps: list[int]) -> int:
        count = self.tape.count(gaps)
        if count >= self._least:
            self.counts[left][right] = count
            # As a tuple, the gaps are smaller, and the garbage collector passes over them.
            candidate = -count, self.break_tie(left, right, gaps), left, right, tuple(gaps)
            heappush(self._heap, candidate)
        return count

    def _top(self, at_least: int) -> Candidate | None:
        """Bring the top of the heap up to date."""
        heap = self._heap
        while heap and -heap[0][0] >= at_least:
            negated_count, _, left, right, gaps = heap[0]
            count = self.counts[left].get(right, 0)
            if count == -negated_count:
                return heap[0]
            heappop(heap)
            if count >= self._least:
                tie = self.break_tie(left, right, self.tape.remaining(left, right, gaps))
                heappush(heap, (-count, tie, left, right, gaps))
        return None

    def _rank_singles_if_due(self, wanted: int) -> None:
        """Most pairs occur once. Even with `min_count=1` they can wait until no other is left."""
        if self.settings.min_count == 1 and wanted > self._spare_singles and not self._top(2):
            self._least, self._spare_singles, self._heap = 1, wanted, []
            # Each merge now uses up one pair and at most its two neighbours.
            needed = 3 * (self.settings.max_merges - len(self.merges)) + wanted
            for pair in nsmallest(needed, self.tape.pairs(), lambda pair: self.break_tie(*pair)):
                self._add(*pair)
