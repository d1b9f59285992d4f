"""Learning merges: join the most frequent pair, and repeat."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from heapq import heappop, heappush, nsmallest
from typing import Any

from bpe.alphabet import Alphabet
from bpe.settings import Settings
from bpe.split import split_words
from bpe.tape import Occurrences, Tape
from bpe.ties import tie_break
from bpe.tokenizer import BPETokenizer, Merge

Progress = Callable[[int, int], object]
# Minus the count, tie-break, left, right, and gaps that held the pair. The smallest is the best.
Candidate = tuple[int, Any, int, int, tuple[int, ...]]

RUNNERS_UP = 60_000  # `Trainer.best` is right for at least this many pairs


def train(
    text: str, settings: Settings | None = None, *, progress: Progress | None = None
) -> BPETokenizer:
    """Learn a tokenizer from `text`. `progress(done, total)` is called after each merge.

    >>> train("aaaaa").merges
    (Merge(left=97, right=97, id=256, count=4),)
    """
    settings = settings or Settings()
    trainer = Trainer(Counter(split_words(text, settings)), settings)
    while trainer.step():
        if progress:
            progress(len(trainer.merges), settings.max_merges)
    return trainer.tokenizer()


class Trainer:
    """Training one merge at a time, for callers who want to look in between.

    All occurrences of a pair appear at once, when the younger of its tokens is made. From then on
    it can only lose some. So an entry in the heap is at worst too hopeful, and it is enough to
    bring it up to date when it reaches the top.
    """

    def __init__(
        self, word_counts: Mapping[str, int], settings: Settings, *, rank_rare_pairs: bool = False
    ) -> None:
        self.settings = settings
        self.alphabet = Alphabet.for_words(word_counts, settings)
        self.tape = Tape(word_counts, self.alphabet)
        self.merges: list[Merge] = []
        self.counts: dict[int, dict[int, int]] = defaultdict(dict)  # by left, then right
        self._heap: list[Candidate] = []
        self._break_tie = tie_break(settings.ties, self.tape, self.alphabet)
        # A count never rises, so a pair that is too rare now can be forgotten.
        self._least = 1 if rank_rare_pairs else max(settings.min_count, 2)
        for left, right, gaps in self.tape.pairs():
            self._add(left, right, gaps)
        self._rank_single_pairs_if_due()

    def step(self) -> tuple[list[int], list[Occurrences]] | None:
        """Learn one merge. Returns the gaps closed and the pairs made, or None at the end."""
        if len(self.merges) == self.settings.max_merges:
            return None
        winner = self._pop(self.settings.min_count)
        if winner is None:
            return None
        _, _, left, right, gaps = winner
        token = len(self.alphabet) + len(self.merges)
        self.merges.append(Merge(left, right, token, self.counts[left].pop(right)))
        closed, made = self.tape.merge(left, right, gaps, token)
        for before, after, at in made:
            count = self._add(before, after, at)
            # Each new pair replaces an old one: `x lo` was `x l`, and `lo w` was `o w`.
            old_counts = self.counts[right if before == token else before]
            old_after = left if after == token else after
            if old_after in old_counts:
                old_counts[old_after] -= count
        self._rank_single_pairs_if_due()
        return closed, made

    def best(self, limit: int, at_least: int = 1) -> list[Candidate]:
        """The leading pairs in order, without merging any."""
        leaders: list[Candidate] = []
        while len(leaders) < limit and (candidate := self._pop(at_least)):
            leaders.append(candidate)
        for candidate in leaders:
            heappush(self._heap, candidate)
        return leaders

    def tokenizer(self) -> BPETokenizer:
        return BPETokenizer(self.settings, self.alphabet, self.merges)

    def _add(self, left: int, right: int, gaps: list[int]) -> int:
        count = self.tape.count(gaps)
        if count >= self._least:
            self.counts[left][right] = count
            # As a tuple, the gaps are smaller, and the garbage collector passes over them.
            candidate = -count, self._break_tie(left, right, gaps), left, right, tuple(gaps)
            heappush(self._heap, candidate)
        return count

    def _rank_single_pairs_if_due(self) -> None:
        """Most pairs occur once. Even with `min_count=1` they can wait until no other is left."""
        if self._least > self.settings.min_count and not self.best(1):
            self._least = 1
            # Each merge now uses up one pair and at most its two neighbours.
            needed = 3 * (self.settings.max_merges - len(self.merges)) + RUNNERS_UP
            for pair in nsmallest(needed, self.tape.pairs(), lambda pair: self._break_tie(*pair)):
                self._add(*pair)

    def _pop(self, at_least: int) -> Candidate | None:
        heap = self._heap
        while heap and -heap[0][0] >= at_least:
            negated_count, _, left, right, gaps = candidate = heappop(heap)
            count = self.counts[left][right]
            if count == -negated_count:
                return candidate
            if count >= self._least:
                tie = self._break_tie(left, right, self.tape.remaining(left, right, gaps))
                heappush(heap, (-count, tie, left, right, gaps))
        return None
