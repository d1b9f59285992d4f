"""Applying merges: of the rules that fit, the one learned earliest fires first."""

from collections.abc import Iterable, Iterator, Mapping
from heapq import heappop, heappush

from bpe.tape import Occurrences, Tape


class Encoder:
    def __init__(self, tape: Tape, rules: Mapping[tuple[int, int], int]) -> None:
        self.tape = tape
        self._rules = rules
        # A heap of the pairs that have a rule. An earlier rule makes a lower id.
        self.waiting: list[tuple[int, Occurrences]] = []
        self._add(tape.pairs())

    def steps(self) -> Iterator[tuple[int, list[int]]]:
        """Fire each rule in turn. Yields the token that it made and the gaps that it closed."""
        while self.waiting:
            token, pair = heappop(self.waiting)
            closed, made = self.tape.merge(*pair, token)
            if closed:  # or else earlier rules have taken every occurrence apart
                self._add(made)
                yield token, closed

    def run(self) -> Tape:
        for _ in self.steps():
            pass
        return self.tape

    def _add(self, pairs: Iterable[Occurrences]) -> None:
        rule_for = self._rules.get
        for pair in pairs:
            if token := rule_for(pair[:2]):
                heappush(self.waiting, (token, pair))
