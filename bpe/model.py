"""What BPE, WordPiece and Unigram have in common: a word goes in, and ids come out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

Pair = tuple[int, int]
# The left token, the right one, their gaps on a tape in reading order, and the pair's count.
Occurrences = tuple[int, int, Sequence[int], int]
Progress = Callable[[int, int], object]  # called with the steps done, and the most there can be


class Merge(NamedTuple):
    """The rule `left + right -> id`, and how often the pair occurred when it was learned."""

    left: int
    right: int
    id: int
    count: int | None  # type: ignore[assignment]  # hides tuple.count, which nobody needs here


class Piece(NamedTuple):
    """A token, and the bytes of the word that it stands for."""

    start: int
    end: int
    token: int


class Model(Protocol):
    @property
    def vocabulary(self) -> Sequence[bytes]:
        """The spelling of each id."""

    @property
    def unknown_id(self) -> int | None:
        """The id for what the vocabulary cannot spell, if there can be such a thing."""

    def encode_word(self, word: str) -> list[int]: ...

    def cut(self, word: str) -> Sequence[tuple[int, int, int]]:
        """The same tokens as pieces, with their places in the word."""
