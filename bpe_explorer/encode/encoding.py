"""A text after all the stages, packed small enough to keep for each edit."""

from array import array
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import pairwise

from bpe.stages import Token, stages
from bpe.tokenizer import Tokenizer
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import digest, remember
from bpe_explorer.server.scheduling import turn_for

_numbers = partial(array, "i")


@dataclass
class Encoding:
    text: str
    special_tokens: bool
    # For each token: its id, and the characters of the text that it came from.
    ids: "array[int]" = field(default_factory=_numbers)
    starts: "array[int]" = field(default_factory=_numbers)
    ends: "array[int]" = field(default_factory=_numbers)
    words: list[str | int] = field(default_factory=list)  # an added token stands as its id
    firsts: "array[int]" = field(default_factory=_numbers)  # each word's first token, and the end
    normalized: list[tuple[str, str]] = field(default_factory=list)  # changes: before and after
    round_trip: bool = True
    unknown: int = 0

    @cached_property
    def key(self) -> str:
        """It leaves out the tokenizer, so a cached function takes that as well."""
        return f"{digest(self.text)} {self.special_tokens}"

    def token_at(self, character: int) -> int:
        """Return the first token that holds a character, or else the next one, or else the last."""
        return min(bisect_right(self.ends, character), len(self.ids) - 1)

    def place_of(self, token: int) -> int:
        """Return a character that leads back to this token's word.

        A marker covers none of its own.
        """
        return min(self.starts[token], self.ends[token] - 1)

    def word_of(self, token: int) -> int:
        return bisect_right(self.firsts, token) - 1

    def tokens_of(self, word: int) -> range:
        return range(self.firsts[word], self.firsts[word + 1])

    def by_word(self, tokens: range) -> list[list[int]]:
        """Return the ids of some tokens, in their words."""
        inside = self.firsts[self.word_of(tokens.start) + 1 : self.word_of(tokens.stop - 1) + 1]
        edges = [tokens.start, *inside, tokens.stop]
        return [list(self.ids[start:end]) for start, end in pairwise(edges) if start < end]


@remember
def encoded(chosen: Handle, text: str, special_tokens: bool) -> Encoding:
    with turn_for(len(text)):
        return encode(chosen.tokenizer, text, special_tokens)


def encode(tokenizer: Tokenizer, text: str, special_tokens: bool = False) -> Encoding:
    encoding = Encoding(text, special_tokens)
    distinct: dict[str | int, str | int] = {}

    def add(word: str | int, tokens: list[Token]) -> None:
        encoding.words.append(distinct.setdefault(word, word))
        encoding.firsts.append(len(encoding.ids))
        for token, start, end in tokens:
            encoding.ids.append(token)
            encoding.starts.append(start)
            encoding.ends.append(end)

    for start, end, added, normalized, words in stages(tokenizer, text, special_tokens):
        if added is not None:
            add(added, [Token(added, start, end)])
        elif normalized != text[start:end]:
            encoding.normalized.append((text[start:end], normalized))
        for word in words:
            add(word.text, word.tokens)
    encoding.firsts.append(len(encoding.ids))
    encoding.round_trip = tokenizer.decode(encoding.ids) == text
    if tokenizer.unknown_id is not None:
        encoding.unknown = encoding.ids.count(tokenizer.unknown_id)
    return encoding
