"""Encoding a rule at a time, on a tape, as training did. The ids are those of `BPE.encode_word`.

It needs merges as training makes them: each gives a new token, with a higher id than the last.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush

from bpe.distinct_words import in_chunks
from bpe.merging.tape import Tape
from bpe.model import Occurrences, Pair
from bpe.text.alphabet import Symbols

Rules = Mapping[Pair, int]  # the token that each pair becomes


class TapeEncoder:
    def __init__(self, word_counts: Mapping[str, int], alphabet: Symbols, rules: Rules) -> None:
        self.tape = Tape(word_counts, alphabet)
        self._rules = rules
        self._waiting: list[tuple[int, Occurrences]] = []  # a heap of the pairs that have a rule
        self._add(self.tape.pairs())

    def steps(self) -> Iterator[tuple[int, Sequence[int]]]:
        """Fire each rule in turn, and yield the token that it made and the gaps that it closed."""
        while self._waiting:
            token, (left, right, gaps, _) = heappop(self._waiting)
            closed, made = self.tape.merge(left, right, gaps, token)
            if closed:  # or else earlier rules have taken every occurrence apart
                self._add(made)
                yield token, closed

    def _add(self, pairs: Iterable[Occurrences]) -> None:
        rule_for = self._rules.get
        for pair in pairs:
            if token := rule_for(pair[:2]):
                heappush(self._waiting, (token, pair))


def encode_on_tapes(words: list[str], alphabet: Symbols, rules: Rules) -> dict[str, list[int]]:
    encoded: dict[str, list[int]] = {}
    for chunk in in_chunks(dict.fromkeys(words)):
        encoder = TapeEncoder(dict.fromkeys(chunk, 1), alphabet, rules)
        for _ in encoder.steps():
            pass
        encoded.update(zip(chunk, encoder.tape.words(), strict=True))
    return encoded
