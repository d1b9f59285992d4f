"""Learning merges: join the most frequent pair, and repeat."""

from collections import Counter
from collections.abc import Callable, Mapping

from bpe.alphabet import Alphabet
from bpe.ranking import Candidate, Ranking
from bpe.settings import Settings
from bpe.split import split_words
from bpe.tape import Occurrences, Tape
from bpe.ties import tie_break
from bpe.tokenizer import BPETokenizer, Merge

Progress = Callable[[int, int], object]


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
    """Training one merge at a time, for callers who want to look in between."""

    def __init__(
        self, word_counts: Mapping[str, int], settings: Settings, *, rank_rare_pairs: bool = False
    ) -> None:
        self.settings = settings
        self.alphabet = Alphabet.for_words(word_counts, settings)
        self.tape = tape = Tape(word_counts, self.alphabet)
        self.merges: list[Merge] = []
        break_tie = tie_break(settings.ties, tape, self.alphabet)
        # A count never rises, so a pair that is too rare now can be forgotten.
        least = 1 if rank_rare_pairs else settings.min_count

        def by_count(left: int, right: int, gaps: list[int]) -> Candidate | None:
            count = tape.count(gaps)
            if count < least:
                return None
            return -count, break_tie(left, right, gaps), left, right, gaps

        self.ranking = Ranking(tape, by_count)

    def step(self) -> tuple[list[int], list[Occurrences]] | None:
        """Learn one merge. Returns the gaps closed and the pairs made, or None at the end."""
        if len(self.merges) == self.settings.max_merges:
            return None
        best = self.ranking.pop()
        if best is None or -best[0] < self.settings.min_count:
            return None
        score, _, left, right, _ = best
        token = len(self.alphabet) + len(self.merges)
        self.merges.append(Merge(left, right, token, count=-score))
        return self.ranking.merge(best, token)

    def tokenizer(self) -> BPETokenizer:
        return BPETokenizer(self.settings, self.alphabet, self.merges)
