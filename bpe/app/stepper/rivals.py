"""What the other tie rules would have picked. Few visitors ask, so it takes a second training."""

from collections.abc import Iterable
from heapq import heappop, heappush
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct

from bpe.app.server.cache import remember
from bpe.app.server.turns import big_jobs_alone, give_way
from bpe.app.stepper.history import Numbers
from bpe.app.stepper.notation import Cards
from bpe.app.stepper.run import AnyRun
from bpe.app.stepper.wording import TIE_NAMES
from bpe.model import Occurrences, Pair
from bpe.settings import Ties
from bpe.ties import tie_break
from bpe.trainer import Trainer

# Ranking a larger tie four more times would take too much memory.
LARGEST_TIE = 59_999


class Rivals(Struct):
    rules: list[tuple[str, str]]  # each one's name, and where its list parts from the run's
    picks: dict[int, list[Pair]]  # by step; none after a tie that was too large
    cards: Cards


def has_rivals(run: AnyRun, done: int) -> bool:
    return run.kind == "bpe" and not run.own_steps and done < run.total and run.steps[done].is_tied


def rivals(run: AnyRun, steps: range) -> Rivals:
    all_picks, partings = _second_training(run)
    picks = {
        done: [(left, right) for left, right in all_picks[done].tolist()]
        for done in steps
        if has_rivals(run, done) and done < len(all_picks)
    }
    tokens = {token for pairs in picks.values() for pair in pairs for token in pair}
    rules = [(TIE_NAMES[rule], parting) for rule, parting in partings.items()]
    return Rivals(rules, picks, run.lexicon.cards(tokens))


class _Found(NamedTuple):
    picks: Numbers  # by step, rule and half
    partings: dict[Ties, str]


@remember
def _second_training(run: AnyRun) -> _Found:
    with big_jobs_alone(run.text_bytes):
        trainer = Trainer(run.word_counts(), run.settings)
        tie, merging = _Tie(trainer), trainer.run()
        picks = np.empty((run.total, len(tie.rules), 2), np.int32)
        same = "same list"
        for done, merge in enumerate(run.merges):
            if not run.steps[done].is_tied:
                picks[done] = merge[:2]
            elif tied := tie.picks(run.steps[done].leaders[0][2]):
                picks[done] = tied
            else:
                picks, same = picks[:done], f"same before merge {done + 1:,}"
                break
            tie.notice(next(merging).made)
            give_way()
    winners = np.array([merge[:2] for merge in run.merges[: len(picks)]]).reshape(-1, 1, 2)
    differs = (picks != winners).any(axis=2).T
    partings = [
        f"first differs at merge {each.argmax() + 1:,}" if each.any() else same for each in differs
    ]
    return _Found(picks, dict(zip(tie.rules, partings, strict=True)))


class _Tie:
    """The pairs that share the top count, ranked under every rule but the trainer's own."""

    def __init__(self, trainer: Trainer) -> None:
        self._trainer = trainer
        self.rules = [rule for rule in TIE_NAMES if rule != trainer.settings.ties]
        self._keys = [tie_break(rule, trainer.tape, trainer.alphabet) for rule in self.rules]
        self._count = 0
        self._heaps: list[list[tuple[Any, int, int]]] = []

    def picks(self, count: int) -> list[Pair]:
        """Each rule's pair for the coming merge, unless too many have this count."""
        if self._count != count:
            tied = self._trainer.best(LARGEST_TIE + 1, at_least=count)
            if len(tied) > LARGEST_TIE:
                return []
            self._count, self._heaps = count, [[] for _ in self.rules]
            remaining = self._trainer.tape.remaining
            self.notice(
                (left, right, list(remaining(left, right, gaps)), count)
                for *_, left, right, gaps in tied
            )
        counts = self._trainer.ranking.counts
        for heap in self._heaps:
            while counts[heap[0][1]].get(heap[0][2]) != count:
                heappop(heap)  # it was merged, or lost an occurrence
        return [heap[0][1:] for heap in self._heaps]

    def notice(self, pairs: Iterable[Occurrences]) -> None:
        """Let new pairs join the tie."""
        for left, right, gaps, count in pairs:
            if count == self._count:
                for key, heap in zip(self._keys, self._heaps, strict=False):
                    heappush(heap, (key(left, right, gaps), left, right))
