"""The five ways to choose between pairs with the same count."""

from array import array
from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Any

from bpe.merging.tape import Tape
from bpe.settings import Ties
from bpe.text.alphabet import WALL, StartingSymbols

# From left, right and the pair's gaps to a key. The smallest key wins.
TieBreak = Callable[[int, int, Iterable[int]], Any]


def tie_break(rule: Ties, tape: Tape, alphabet: StartingSymbols) -> TieBreak:
    """Return the key for a rule. Make it before the tape's first merge."""
    match rule:
        case "first":
            # The tape holds words in order of first appearance.
            return lambda left, right, gaps: next(iter(gaps))
        case "frequent_word":
            return lambda left, right, gaps: min((-tape.weight[gap], gap) for gap in gaps)
        case "lowest_ids":
            return lambda left, right, gaps: (left, right)
        case "greatest" | "smallest":
            return _by_spelling(tape, alphabet, reverse=rule == "greatest")


def _by_spelling(tape: Tape, alphabet: StartingSymbols, reverse: bool) -> TieBreak:
    # Latin-1 strings sort as their bytes do, and joining a million of them takes far less memory.
    spellings = {WALL: ""} | {
        i: each.decode("latin-1") for i, each in enumerate(alphabet.spellings)
    }
    spelled = list(map(spellings.__getitem__, tape.right_of))
    text = "".join(spelled)
    offset = array("q", accumulate(map(len, spelled), initial=0))

    def key(left: int, right: int, gaps: Iterable[int]) -> _Spelling:
        gap = next(iter(gaps))
        start, end = gap - tape.width(left), gap + tape.width(right)
        return _Spelling(text, offset[start], offset[gap], offset[end], left, right, reverse)

    return key


class _Spelling:
    """Orders pairs by (left bytes, right bytes), read from the text only while comparing.

    Keeping every token's bytes would take gigabytes where a long text repeats.
    """

    __slots__ = ("end", "left", "middle", "reverse", "right", "start", "text")

    def __init__(
        self, text: str, start: int, middle: int, end: int, left: int, right: int, reverse: bool
    ) -> None:
        self.text, self.start, self.middle, self.end = text, start, middle, end
        self.left, self.right, self.reverse = left, right, reverse

    def __lt__(self, other: "_Spelling") -> bool:
        mine, theirs = self.text[self.start : self.middle], self.text[other.start : other.middle]
        if mine == theirs:
            mine, theirs = self.text[self.middle : self.end], self.text[other.middle : other.end]
        if mine == theirs:  # only a marker makes two tokens look alike
            return (self.left, self.right) < (other.left, other.right)
        return mine > theirs if self.reverse else mine < theirs
