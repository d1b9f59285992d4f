"""What the other tie rules would have picked."""

from collections.abc import Iterable
from heapq import heappop, heappush
from typing import Any

from bpe.app.stepper.run import Leader
from bpe.app.stepper.wording import TIE_NAMES
from bpe.settings import Ties
from bpe.tape import Occurrences
from bpe.ties import tie_break
from bpe.trainer import Trainer

# Ranking a larger tie four more times would take too much memory.
LARGEST_TIE = 59_999


class Rivals:
    """Ranks the pairs that share the top count under every rule but the trainer's own."""

    def __init__(self, trainer: Trainer) -> None:
        self._trainer = trainer
        self._keys = {
            rule: tie_break(rule, trainer.tape, trainer.alphabet)
            for rule in TIE_NAMES
            if rule != trainer.settings.ties
        }
        self._count = 0
        self._heaps: dict[Ties, list[tuple[Any, int, int]]] = {}
        self._parts_at: dict[Ties, int] = {}
        self._gave_up_at: int | None = None

    def picks(self, leaders: list[Leader]) -> list[tuple[int, int]]:
        """Each rule's pair for the coming merge, or nothing if there is no tie."""
        winner, count = leaders[0][:2], leaders[0][2]
        if len(leaders) < 2 or leaders[1][2] != count or self._gave_up_at:
            return []
        number = len(self._trainer.merges) + 1
        if self._count != count:
            tied = self._trainer.best(LARGEST_TIE + 1, at_least=count)
            if len(tied) > LARGEST_TIE:
                self._gave_up_at = number
                return []
            self._count, self._heaps = count, {rule: [] for rule in self._keys}
            remaining = self._trainer.tape.remaining
            self.notice(
                (left, right, list(remaining(left, right, gaps))) for *_, left, right, gaps in tied
            )
        picks = []
        counts = self._trainer.counts
        for rule, heap in self._heaps.items():
            while counts[heap[0][1]].get(heap[0][2]) != count:
                heappop(heap)  # it was merged, or lost an occurrence
            picks.append(heap[0][1:])
            if picks[-1] != winner:
                self._parts_at.setdefault(rule, number)
        return picks

    def notice(self, pairs: Iterable[Occurrences]) -> None:
        """Let new pairs join the tie."""
        counts = self._trainer.counts
        for left, right, gaps in pairs:
            if counts[left].get(right) == self._count:
                for rule, heap in self._heaps.items():
                    heappush(heap, (self._keys[rule](left, right, gaps), left, right))

    def partings(self) -> dict[Ties, str]:
        same = f"same before merge {self._gave_up_at:,}" if self._gave_up_at else "same list"
        return {
            rule: f"first differs at merge {self._parts_at[rule]:,}"
            if rule in self._parts_at
            else same
            for rule in self._keys
        }
