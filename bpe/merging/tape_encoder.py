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


def apply_rules(tape: Tape, rules: Rules) -> Iterator[tuple[int, Sequence[int]]]:
    """Fire each rule in turn, and yield the token that it made and the gaps that it closed."""
    waiting: list[tuple[int, Occurrences]] = []  # a heap of the pairs that have a rule

    def add(pairs: Iterable[Occurrences]) -> None:
        for pair in pairs:
            if token := rules.get(pair[:2]):
                heappush(waiting, (token, pair))

    add(tape.pairs())
    while waiting:
        token, (left, right, gaps, _) = heappop(waiting)
        closed, made = tape.merge(left, right, gaps, token)
        if closed:  # or else earlier rules have taken every occurrence apart
            add(made)
            yield token, closed


def encode_on_tapes(words: list[str], alphabet: Symbols, rules: Rules) -> dict[str, list[int]]:
    encoded: dict[str, list[int]] = {}
    for chunk in in_chunks(dict.fromkeys(words)):
        tape = Tape(dict.fromkeys(chunk, 1), alphabet)
        for _ in apply_rules(tape, rules):
            pass
        encoded.update(zip(chunk, tape.words(), strict=True))
    return encoded
