"""Predicting the next merge: a visitor's place in the questions, and the marking of a guess."""

from dataclasses import dataclass, field

from bpe.model import Pair
from bpe.settings import TIE_REASONS
from bpe_explorer.practice.verdicts import Verdict
from bpe_explorer.recording.run import Run
from bpe_explorer.stepper.narration import pair_line
from bpe_explorer.tokens.cards import Line
from bpe_explorer.tokens.wording import times


@dataclass
class Quiz:
    """Only the first guess at each question counts, however often the visitor comes back to it."""

    done: int = 0  # merges before the question on screen
    guesses: dict[int, Pair] = field(default_factory=dict)  # by question
    right: int = 0

    @property
    def guess(self) -> Pair | None:
        return self.guesses.get(self.done)

    def answer(self, run: Run, guess: Pair) -> None:
        if self.guess is None:
            self.guesses[self.done] = guess
            self.right += mark_prediction(run, self.done, guess).outcome == "right"

    def go_on(self) -> None:
        if self.guess is not None:
            self.done += 1


def mark_prediction(run: Run, done: int, guess: Pair) -> Verdict:
    """Mark a guess at the next merge. Any pair with the top count is right."""
    left, right, best = run.steps[done].leaders[0]
    count = run.evidence(guess, done).count
    yours, winner = pair_line(*guess), pair_line(left, right)
    if count < best:
        return Verdict(
            "wrong",
            [
                ["Not this time: ", *yours, f" occurs {times(count)}."],
                ["The winner, ", *winner, f", occurs {times(best)}."],
            ],
        )
    lines: list[Line] = [["Right: ", *yours, f" occurs {times(count)}, and no pair more often."]]
    if guess != (left, right):
        reason = TIE_REASONS[run.settings.ties]
        lines.append(["It ties with ", *winner, f", which is merged because it {reason}."])
    return Verdict("right", lines)
