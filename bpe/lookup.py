"""Finding the tokens that a word holds at one place: what WordPiece and Unigram both ask."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

_HEAD = 3  # bytes
_SHORT = tuple(range(_HEAD - 1, 0, -1))


class Lookup:
    """One dict, and the lengths worth trying in it. A trie would take many times the memory."""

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
        """The end and id of each token that begins at `start`, longest first.

        >>> list(Lookup({b"u": 0, b"ug": 1, b"un": 2, b"ugs": 3}).at(b"hugs", 1))
        [(4, 3), (3, 1), (2, 0)]
        """
        ids, size = self.ids, len(word)
        for length in self._lengths.get(word[start : start + _HEAD], _SHORT):
            end = start + length
            if end <= size and (token := ids.get(word[start:end])) is not None:
                yield end, token

    def boundaries(self, word: bytes) -> Sequence[int]:
        """Where a token can begin or end: between characters, unless every byte is a token."""
        if word.isascii() or b"\x80" in self.ids:
            return range(len(word) + 1)
        # In UTF-8, a byte 10xxxxxx goes on with the character before it.
        return [*(at for at, byte in enumerate(word) if byte >> 6 != 0b10), len(word)]
