"""Encoding long words a rule at a time, on a tape. The ids are those of `BPE.encode_word`.

It needs merges as training makes them: each gives a new token, with a higher id than the last.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import chain

from bpe.distinct_words import concatenate, in_chunks
from bpe.merging.tape import Tape
from bpe.model import Occurrences, Pair
from bpe.text.alphabet import Alphabet

LONGEST_PART = 7500  # characters


class Encoder:
    """Applies the rules to all the words of a tape."""

    def __init__(self, tape: Tape, rules: Mapping[Pair, int]) -> None:
        self.tape = tape
        self._rules = rules
        # A heap of the pairs that have a rule.
        self.waiting: list[tuple[int, Occurrences]] = []
        self._add(tape.pairs())

    def steps(self) -> Iterator[tuple[int, Sequence[int]]]:
        """Fire each rule in turn, and yield the token that it made and the gaps that it closed."""
        while self.waiting:
            token, (left, right, gaps, _) = heappop(self.waiting)
            closed, made = self.tape.merge(left, right, gaps, token)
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


def encode_on_tapes(
    words: list[str], alphabet: Alphabet, rules: Mapping[Pair, int]
) -> Iterator[list[int]]:
    parts = _cut_long_words(words, alphabet, rules)
    encoded: dict[str, list[int]] = {}
    short = (word for word in words if word not in parts)
    for chunk in in_chunks(dict.fromkeys(chain(short, *parts.values()))):
        tape = Encoder(Tape(dict.fromkeys(chunk, 1), alphabet), rules).run()
        encoded.update(zip(chunk, tape.words(), strict=True))
    for word, its_parts in parts.items():
        encoded[word] = concatenate(encoded[part] for part in its_parts)
    return map(encoded.__getitem__, words)


def _cut_long_words(
    words: list[str], alphabet: Alphabet, rules: Mapping[Pair, int]
) -> dict[str, list[str]]:
    """Cut only between two base symbols that no merge joins, which changes no token."""
    parts: dict[str, list[str]] = {word: [] for word in words if len(word) > LONGEST_PART}
    if alphabet.word_ends or not parts:
        return {}
    first, last = list(range(len(alphabet))), list(range(len(alphabet)))
    for left, right in rules:
        first.append(first[left])
        last.append(last[right])
    joined = {(last[left], first[right]) for left, right in rules}
    for word, its_parts in parts.items():
        start, cut = 0, LONGEST_PART
        while cut < len(word):
            if (alphabet.encode(word[cut - 1])[-1], alphabet.encode(word[cut])[0]) in joined:
                cut += 1
            else:
                its_parts.append(word[start:cut])
                start, cut = cut, cut + LONGEST_PART
        its_parts.append(word[start:])
    return parts
