"""One round of Unigram's training, as a run keeps it and as it is told."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from bpe.notation import look
from bpe_explorer.tokens.cards import Line, Story, joined
from bpe_explorer.tokens.wording import counted

LONGEST_NAMED = 24  # bytes


class Change(NamedTuple):
    """A word, cut in one way and then in another."""

    before: list[int]
    after: list[int]
    frequency: int
    lost: float = 0  # of its log probability

    def renamed(self, rename: Callable[[int], int]) -> "Change":
        return self._replace(before=[*map(rename, self.before)], after=[*map(rename, self.after)])


class Candidate(NamedTuple):
    """A token, and what the words that use it would do without."""

    token: int
    probability: float
    added_loss: float
    changes: list[Change]  # of the most frequent such words
    words: int


class Term(NamedTuple):
    """One word's part in the loss."""

    word: str
    frequency: int
    log_prob: float


@dataclass
class Pruning:
    size: int
    prunable: int
    loss: float
    terms: list[Term]
    going: int  # how many tokens
    named: list[int]  # the dearest of them
    least_added: float
    candidates: list[Candidate]  # cheapest first
    going_candidates: int
    recut: list[Change]  # since the round before
    recut_words: int
    is_simplified: bool
    in_stretches: bool  # whether long words were cut up for training

    def renamed(self, rename: Callable[[int], int]) -> "Pruning":
        candidates = [
            each._replace(
                token=rename(each.token), changes=[c.renamed(rename) for c in each.changes]
            )
            for each in self.candidates
        ]
        recut = [change.renamed(rename) for change in self.recut]
        return replace(self, named=[*map(rename, self.named)], candidates=candidates, recut=recut)

    def named_line(self) -> Line:
        more = self.going - len(self.named)
        named = joined(([token] for token in reversed(self.named)), ", ")
        return [*named, f" and {more:,} more"] if more else named

    def story(self) -> Story:
        return [("Next", ["Remove ", *self.named_line()]), ("Why", self._why()), self.told_loss()]

    def _why(self) -> Line:
        dearest = self.candidates[self.going_candidates - 1]
        among = f"Of {counted(self.prunable, 'token')} that may go, "
        then = "from the plain counts" if self.is_simplified else "by EM"
        if self.going > 1:
            span = f"from {self.least_added:,.2f} to " if dearest.added_loss else ""
            why = f"these would add least to the loss: {span}{dearest.added_loss:,.2f} each."
        else:
            why = f"none would add less to the loss: {dearest.added_loss:,.2f}."
        if any(
            each.added_loss == dearest.added_loss
            for each in self.candidates[self.going_candidates :]
        ):
            why += " Among equals, the least likely go first."
        return [f"{among}{why} Probabilities are then estimated anew, {then}."]

    def told_loss(self) -> tuple[str, Line]:
        if self.in_stretches:
            return "Loss", [
                f"{self.loss:,.2f}: −ln of the probability of the corpus. "
                "Training reads its long words in short stretches."
            ]
        terms: list[Line] = [
            [
                look(word.encode(), longest=LONGEST_NAMED),
                f" {count:,} × −ln {chance(math.exp(log))}",
            ]
            for word, count, log in self.terms
        ]
        rest = self.loss + sum(term.frequency * term.log_prob for term in self.terms)
        if rest >= 0.005:
            terms.append([f"others {rest:,.2f}"])
        return "Loss", [f"{self.loss:,.2f} = ", *joined(terms, " + ")]


def chance(probability: float) -> str:
    """Write a probability briefly.

    >>> chance(0.00771), chance(1.5e-9)
    ('0.007710', '1.500e-09')
    """
    return f"{probability:#.4g}"
