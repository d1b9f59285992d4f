"""What the other tie rules would have picked."""

from heapq import heappop, heappush
from typing import Any

from bpe.ranking import Candidate
from bpe.settings import Ties
from bpe.tape import Occurrences
from bpe.teach.wording import TIE_NAMES
from bpe.ties import tie_break
from bpe.trainer import Trainer

LARGEST_TIE = 60_000  # ranking a larger one four more times takes too much memory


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
        self._heaps: dict[Ties, list[tuple[Any, Occurrences]]] = {}
        self._parts_at: dict[Ties, int] = {}
        self._gave_up_at: int | None = None

    def picks(self, leaders: list[Candidate]) -> list[tuple[int, int]]:
        """Each rule's pair for the coming merge, or nothing if there is no tie."""
        score, _, *winner, _ = leaders[0]
        if len(leaders) < 2 or leaders[1][0] != score or self._gave_up_at:
            return []
        number = len(self._trainer.merges) + 1
        if self._count != -score:
            tied = self._trainer.ranking.best(LARGEST_TIE + 1, worst_score=score)
            if len(tied) > LARGEST_TIE:
                self._gave_up_at = number
                return []
            self._count, self._heaps = -score, {rule: [] for rule in self._keys}
            self.notice([candidate[2:] for candidate in tied], -score)
        picks = []
        for rule, heap in self._heaps.items():
            while self._trainer.tape.remaining(*heap[0][1]) != heap[0][1][2]:
                heappop(heap)  # it lost an occurrence, so it is out of the tie
            picks.append(heap[0][1][:2])
            if picks[-1] != tuple(winner):
                self._parts_at.setdefault(rule, number)
        return picks

    def notice(self, pairs: list[Occurrences], top_count: int) -> None:
        """Let new pairs join the tie."""
        if top_count == self._count:
            for pair in pairs:
                if self._trainer.tape.count(pair[2]) == top_count:
                    for rule, heap in self._heaps.items():
                        heappush(heap, (self._keys[rule](*pair), pair))

    def partings(self) -> dict[Ties, str]:
        same = f"same before merge {self._gave_up_at:,}" if self._gave_up_at else "same list"
        return {
            rule: f"parts at merge {self._parts_at[rule]:,}" if rule in self._parts_at else same
            for rule in self._keys
        }
