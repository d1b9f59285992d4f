"""The spellings of tokens, which follow from the merges that made them."""

from collections.abc import Iterable, Iterator, Sequence

from bpe.model import Merge
from bpe.sequences import OnDemand
from bpe.text.alphabet import StartingSymbols

LONGEST_KEPT = 64  # bytes


class Vocabulary(OnDemand[bytes]):
    """Some starting symbols, and then a token for each merge.

    A long token is spelled only when asked: where a long text repeats, they would take gigabytes.
    """

    def __init__(self, start: Sequence[bytes], merges: Iterable[Merge] = ()) -> None:
        self._start, self._first_id = start, len(start)
        self._made: list[bytes | Merge] = []  # a short token's spelling, or a long one's merge
        for merge in merges:
            self.add(merge)

    def add(self, merge: Merge) -> None:
        left, right = self._kept(merge.left), self._kept(merge.right)
        spelling = left + right if isinstance(left, bytes) and isinstance(right, bytes) else b""
        self._made.append(spelling if 0 < len(spelling) <= LONGEST_KEPT else merge)

    def __len__(self) -> int:
        return self._first_id + len(self._made)

    def _kept(self, token: int) -> bytes | Merge:
        return self._start[token] if token < self._first_id else self._made[token - self._first_id]

    def _item(self, index: int) -> bytes:
        """Undo a token's merges, with a stack: a token can be thousands of merges deep."""
        if isinstance(kept := self._kept(index), bytes):
            return kept
        parts, stack = [], [index]
        while stack:
            kept = self._kept(stack.pop())
            if isinstance(kept, bytes):
                parts.append(kept)
            else:
                stack += kept.right, kept.left
        return b"".join(parts)

    def __iter__(self) -> Iterator[bytes]:
        spellings = list(self._start)
        for kept in self._made:
            if isinstance(kept, Merge):
                kept = spellings[kept.left] + spellings[kept.right]
            spellings.append(kept)
        return iter(spellings)


class SpelledSize:
    """Adds up the bytes that all tokens spell, as merges are made, without spelling any."""

    def __init__(self, alphabet: StartingSymbols) -> None:
        self._sizes = list(map(len, alphabet.spellings))
        self.total = sum(self._sizes)

    def add(self, left: int, right: int) -> int:
        """Count the token that a pair makes, and return the new total."""
        self._sizes.append(self._sizes[left] + self._sizes[right])
        self.total += self._sizes[-1]
        return self.total


def ending_words(word_ends: Iterable[int], merges: Iterable[Merge]) -> set[int]:
    """Return the tokens that hold the end-of-word marker: these, and all that end in one."""
    tokens = set(word_ends)
    for merge in merges if tokens else ():
        if merge.right in tokens:
            tokens.add(merge.id)
    return tokens
