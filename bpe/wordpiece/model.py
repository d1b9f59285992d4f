"""WordPiece, BERT's model: take the longest token that fits, then go on from its end.

A token inside a word is written with `##`. There is no going back: where no token fits, the
whole word is unknown.

>>> model = WordPiece([b"[UNK]", b"b", b"hu", b"##g", b"##gs", b"##u"], unknown_id=0)
>>> [model.vocabulary[token] for token in model.encode_word("bugs")]
[b'b', b'##u', b'##gs']
>>> model.encode_word("bum")
[0]
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, NamedTuple

from bpe.model import Lookup, Merge, Model, Piece

PREFIX = "##"
UNKNOWN_TOKEN = "[UNK]"
LONGEST_WORD = 100  # characters, in BERT


class Attempt(NamedTuple):
    """Some bytes of a word, as they are looked up. `token` is None if there is no such token."""

    start: int
    end: int
    spelling: bytes
    token: int | None


class WordPiece(Model):
    """Published models take a typed `##s` or `[UNK]` for that token, unless `marks_are_text`."""

    algorithm: ClassVar[str] = "WordPiece"

    def __init__(
        self,
        vocabulary: Sequence[bytes],
        unknown_id: int,
        prefix: str = PREFIX,
        longest_word: int | None = LONGEST_WORD,
        merges: Iterable[Merge] = (),
        marks_are_text: bool = False,
    ) -> None:
        self.vocabulary = vocabulary
        self.unknown_id: int = unknown_id
        self.prefix = prefix
        self.longest_word = longest_word
        self._merges = tuple(merges)  # how it was learned; encoding has no use for them
        self._prefix = prefix.encode()
        starting, inside = {}, {}
        for token, spelling in enumerate(vocabulary):
            continues = spelling.startswith(self._prefix)
            if continues:
                inside[spelling.removeprefix(self._prefix)] = token
            if not (marks_are_text and (continues or token == unknown_id)):
                starting[spelling] = token
        self._starting, self._inside = Lookup(starting), Lookup(inside)

    def continues(self, token: int) -> bool:
        """Tell whether a token stands inside a word."""
        return self.vocabulary[token].startswith(self._prefix)

    def text_of(self, token: int) -> bytes:
        return self.vocabulary[token].removeprefix(self._prefix)

    def is_too_long(self, word: str) -> bool:
        return self.longest_word is not None and len(word) > self.longest_word

    def encode_word(self, word: str) -> list[int]:
        return [token for _, _, token in self._cut(word)]

    def cut(self, word: str) -> list[Piece]:
        return list(map(Piece._make, self._cut(word)))

    def _cut(self, word: str) -> list[tuple[int, int, int]]:
        text = word.encode()
        pieces = [] if self.is_too_long(word) else list(self._longest_matches(text))
        reached = pieces[-1][1] if pieces else 0
        return pieces if reached == len(text) else [(0, len(text), self.unknown_id)]

    def _longest_matches(self, text: bytes, start: int = 0) -> Iterator[tuple[int, int, int]]:
        lookup = self._inside if start else self._starting
        while match := next(lookup.at(text, start), None):
            end, token = match
            yield start, end, token
            start, lookup = end, self._inside

    def attempts(self, word: str, start: int = 0) -> Iterator[Attempt]:
        """List every candidate in turn, as one would try them on paper.

        A word that is too long has none.
        In a very long word, the failures begin `LONGEST_WORD` symbols past each match.
        `start` is the byte at which some match begins.
        """
        if self.is_too_long(word):
            return
        text = word.encode()
        boundaries = self._starting.boundaries(text)
        matches = self._longest_matches(text, start)
        while start < len(text):
            _, end, token = next(matches, (start, start, None))
            prefix = self._prefix if start else b""
            beyond = bisect_right(boundaries, end)
            for too_far in reversed(boundaries[beyond : beyond + LONGEST_WORD]):
                yield Attempt(start, too_far, prefix + text[start:too_far], None)
            if token is None:
                return
            yield Attempt(start, end, prefix + text[start:end], token)
            start = end
