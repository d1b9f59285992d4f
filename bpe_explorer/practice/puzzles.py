"""Texts on which a few merges of one's own leave fewer tokens than the most frequent pairs do."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from bpe.model import Pair
from bpe.settings import Settings
from bpe.text.alphabet import Alphabet
from bpe.textbook import count_pairs, replace_pair
from bpe_explorer.practice.verdicts import Verdict
from bpe_explorer.recording.merging import record_training
from bpe_explorer.recording.run import Run
from bpe_explorer.stepper.narration import pair_line
from bpe_explorer.tokens.cards import Line, joined
from bpe_explorer.tokens.wording import counted


class Puzzle(NamedTuple):
    text: str
    merges: int
    lesson: str

    @property
    def settings(self) -> Settings:
        return Settings("chars", "words", min_count=1, max_merges=self.merges)

    def possible(self, picks: Sequence[Pair]) -> list[Pair]:
        """Return the picks, up to the first that does not occur when its turn comes."""
        picks = list(takewhile(lambda pair: min(pair) >= 0, picks))
        made = zip(picks, self.run(picks).merges, strict=False)
        return [pair for pair, _ in takewhile(lambda each: each[0] == each[1][:2], made)]

    def run(self, picks: Sequence[Pair] = ()) -> Run:
        """Train with `picks` as the first merges, and go on greedily."""
        return record_training(self.text, self.settings, own_merges=dict(enumerate(picks)))


PUZZLES = {
    "Ties": Puzzle(
        "abaabbaa",
        2,
        "Tied pairs save the same now, but not later. The text is from Zouhar et al., 2023.",
    ),
    "Overlaps": Puzzle(
        "aaaaaxyxyxy", 1, "A pair that overlaps itself is counted more often than it can be merged."
    ),
    "Neighbours": Puzzle(
        "meat meat me me at at sea pea ear",
        2,
        "A merge takes its letters away from the pairs on both sides of it.",
    ),
    "DNA": Puzzle("GTATGAGCGAGGTGGG", 3, "The best first merge depends on those that follow it."),
    "Hard": Puzzle("aanaaannaannaaannn", 4, "Longer lists are too many to try, so BPE is greedy."),
}


class Search(NamedTuple):
    tokens: int
    picks: tuple[Pair, ...]
    tried: int  # lists of merges


@cache
def search(puzzle: Puzzle) -> Search:
    """Find the fewest tokens that any list of merges leaves, by trying every list."""
    words = puzzle.text.split()
    alphabet = Alphabet.for_words(words, puzzle.settings)

    def outcomes(
        corpus: list[list[int]], picks: tuple[Pair, ...]
    ) -> Iterator[tuple[int, tuple[Pair, ...]]]:
        if len(picks) == puzzle.merges:
            yield sum(map(len, corpus)), picks
            return
        for pair in count_pairs(corpus):
            merged = [replace_pair(word, pair, len(alphabet) + len(picks)) for word in corpus]
            yield from outcomes(merged, (*picks, pair))

    found = list(outcomes([list(alphabet.encode(word)) for word in words], ()))
    return Search(*min(found), tried=len(found))


def mark_puzzle(puzzle: Puzzle, run: Run) -> Verdict:
    yours, greedy, best = run.steps[-1].tokens, puzzle.run().steps[-1].tokens, search(puzzle)
    merges = joined(([*pair_line(left, right)] for left, right, _, _ in run.merges), ", then ")
    result: Line = ["Merging ", *merges, f" leaves {counted(yours, 'token')}."]
    result.append(f" Greedy leaves {greedy}.")
    if yours >= greedy:
        return Verdict("wrong", [result, [f"The best leaves {best.tokens}. Undo and try again."]])
    if yours > best.tokens:
        more = f"You beat greedy. An even better list leaves {best.tokens}: can you find it?"
        return Verdict("right", [result, [more]])
    proof = f"This is the best of all {best.tried:,} lists, and it beats greedy. {puzzle.lesson}"
    return Verdict("right", [result, [proof]])
