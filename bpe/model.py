"""What the models of BPE, WordPiece and Unigram share: a word goes in, and ids come out."""

from abc import ABC, abstractmethod
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple

Pair = tuple[int, int]
# The left token, the right one, their gaps on a tape in reading order, and the pair's count.
Occurrences = tuple[int, int, Sequence[int], int]
Progress = Callable[[int, int], object]  # called with the steps done, and the most there can be


class Merge(NamedTuple):
    """The rule `left + right -> id`, and how often the pair occurred when it was learned."""

    left: int
    right: int
    id: int
    count: int | None = None  # type: ignore[assignment]  # hides tuple.count, which nobody needs


class Piece(NamedTuple):
    """A token, and the bytes of the word that it stands for."""

    start: int
    end: int
    token: int


class TokenFacts:
    """What is known of tokens beyond their spellings. For a baseline, that is nothing."""

    unknown_id: int | None = None  # for what the vocabulary cannot spell, if that can happen
    _merges: Sequence[Merge] = ()
    log_probs: Sequence[float] = ()  # by id
    new_merges: Sequence[Merge] = ()  # the last merges, if `bpe.extend` added any
    is_cut_short = False  # whether `first` has left out some of a file's merges
    prefix = ""  # on a token inside a word, as in ##ing
    marker = ""  # on a token that ends a word, as in ing</w>
    word_ends: Collection[int] = ()  # the tokens that hold the marker

    @property
    def merges(self) -> Sequence[Merge]:
        return self._merges

    @cached_property
    def made(self) -> Sequence[int]:
        """The token that each merge makes, by rank."""
        return array("i", [merge.id for merge in self.merges])

    def merge_for(self, token: int) -> Merge | None:
        """Return the first merge that makes a token. A published file may have several."""
        rank = self._first_ranks[token] if 0 <= token < len(self._first_ranks) else -1
        return self.merges[rank] if rank >= 0 else None

    @cached_property
    def _first_ranks(self) -> "array[int]":
        ranks = array("i", [-1]) * (max(self.made, default=-1) + 1)
        for rank in reversed(range(len(self.made))):
            ranks[self.made[rank]] = rank
        return ranks


class Model(TokenFacts, ABC):
    """A kind of model overrides only the answers that differ for it."""

    algorithm: ClassVar[str]
    applies_merges: ClassVar[bool] = False  # WordPiece learns by merges, but encodes without them

    vocabulary: Sequence[bytes]  # the spelling of each id

    @abstractmethod
    def cut(self, word: str) -> Sequence[Piece]:
        """Return a word's tokens, with their places in it."""

    def encode_word(self, word: str) -> list[int]:
        return [piece.token for piece in self.cut(word)]

    def encode_words(self, words: list[str]) -> Iterable[list[int]]:
        return map(self.encode_word, words)

    def rank(self, left: int, right: int) -> int | None:
        """Return the rank of the merge that joins two tokens in encoding, if there is one."""
        return None


_HEAD = 3  # bytes
_SHORT = tuple(range(_HEAD - 1, 0, -1))


class Lookup:
    """Finds the tokens that a word holds at one place, which WordPiece and Unigram both ask.

    It is one dict, and the lengths worth trying in it. A trie would take many times the memory.
    """

    def __init__(self, ids: dict[bytes, int]) -> None:
        self.ids = ids
        lengths = defaultdict(set)
        for spelling in ids:
            if len(spelling) >= _HEAD:
                lengths[spelling[:_HEAD]].add(len(spelling))
        self._lengths = {
            head: (*sorted(each, reverse=True), *_SHORT) for head, each in lengths.items()
        }

    def at(self, word: bytes, start: int) -> Iterator[tuple[int, int]]:
        """Return the end and id of each token that begins at `start`, longest first.

        >>> list(Lookup({b"u": 0, b"ug": 1, b"un": 2, b"ugs": 3}).at(b"hugs", 1))
        [(4, 3), (3, 1), (2, 0)]
        """
        ids, size = self.ids, len(word)
        for length in self._lengths.get(word[start : start + _HEAD], _SHORT):
            end = start + length
            if end <= size and (token := ids.get(word[start:end])) is not None:
                yield end, token

    def boundaries(self, word: bytes) -> Sequence[int]:
        """List where a token can begin or end: between characters, unless every byte is a token."""
        if word.isascii() or b"\x80" in self.ids:
            return range(len(word) + 1)
        # In UTF-8, a byte 10xxxxxx goes on with the character before it.
        return [*(at for at, byte in enumerate(word) if byte >> 6 != 0b10), len(word)]
