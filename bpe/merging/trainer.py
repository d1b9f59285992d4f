"""Learning merges fast. The result is that of `textbook.train`, without counting all anew."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bpe.errors import InputError
from bpe.merging.pair_counts import Candidate, PairCounts, PairTest, no_pair
from bpe.merging.tape import Tape
from bpe.merging.ties import tie_break
from bpe.merging.tokenizer import BPETokenizer
from bpe.model import Merge, Occurrences, Pair, Progress
from bpe.settings import Settings
from bpe.text.alphabet import Alphabet, StartingSymbols


class Learned(NamedTuple):
    merge: Merge
    closed: Sequence[int]  # gaps
    made: list[Occurrences]  # the pairs that the new token is part of


class Merger:
    """The tape knows where each pair is, and the ranking knows which one is next."""

    def __init__(
        self,
        word_counts: Mapping[str, int],
        settings: Settings,
        alphabet: StartingSymbols,
        passes_over: PairTest = no_pair,
    ) -> None:
        """`passes_over` tells which pairs may never be merged, however frequent they are."""
        self.passes_over = passes_over
        self.settings = settings
        self.alphabet = alphabet
        self.tape = Tape(word_counts, alphabet)
        self.break_tie = tie_break(settings.ties, self.tape, alphabet)
        self.merges: list[Merge] = []
        self.pair_counts = PairCounts(self.tape, self.break_tie, settings, passes_over)

    def finish(self, progress: Progress | None = None) -> None:
        for done, _ in enumerate(self.run(), start=1):
            if progress:
                progress(done, self.settings.max_merges)

    def run(self, choose: Callable[[], Pair | None] | None = None) -> Iterator[Learned]:
        """Merge until training ends.

        `choose` may name another pair than the winner, or None to stop.
        """
        choose, base = choose or self.winner, len(self.alphabet.spellings)
        while len(self.merges) < self.settings.max_merges and (pair := choose()):
            (left, right), done = pair, len(self.merges)
            gaps, count = self.pair_counts.take(left, right)
            if not count:
                raise InputError(f"Merge {done + 1:,} joins a pair that does not occur.")
            token = base + done
            closed, made = self.tape.merge(left, right, gaps, token)
            self.pair_counts.replace(left, right, token, made)
            self.merges.append(Merge(left, right, token, count))
            yield Learned(self.merges[-1], closed, made)

    def winner(self) -> Pair | None:
        """Return the most frequent pair, unless even that is too rare."""
        best = self.pair_counts.best(1, self.settings.min_count)
        return best[0][2:4] if best else None

    def best(self, limit: int, at_least: int = 1) -> list[Candidate]:
        """Return the leading pairs in order.

        Those that occur once or under `min_count` may be missing.
        """
        return self.pair_counts.best(limit, at_least)

    def count(self, left: int, right: int) -> int:
        """Return how often any pair occurs now, or 0 if it is passed over."""
        gaps = self.tape.find(left, right)
        return 0 if gaps and self.passes_over(left, right) else self.tape.count(gaps)


class Trainer(Merger):
    """Merges from bytes or characters.

    >>> [learned.merge for learned in Trainer({"aaaaa": 1}, Settings()).run()]
    [Merge(left=97, right=97, id=256, count=4)]
    """

    alphabet: Alphabet

    def __init__(self, word_counts: Mapping[str, int], settings: Settings) -> None:
        super().__init__(word_counts, settings, Alphabet.for_words(word_counts, settings))

    def tokenizer(self) -> BPETokenizer:
        return BPETokenizer(self.settings, self.alphabet, self.merges)
