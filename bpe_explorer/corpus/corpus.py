"""A corpus, and the ways that one arrives other than by pasting."""

import zlib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from bpe.text.reading import utf8
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.server import limits
from bpe_explorer.server.cache import digest

FOR_ANY_CORPUS = "Tokenizers read unfamiliar words in pieces 🐢"
OPENING = 200  # characters


@dataclass(init=False, unsafe_hash=True)
class Corpus:
    """A text that never changes. A large one rests compressed: each visitor may have their own."""

    key: str  # a digest of the text
    size: int  # in bytes
    origin: str
    example: str | None

    def __init__(self, text: str, origin: str = "Your text", example: str | None = None) -> None:
        data = utf8(text)
        self.key, self.size, self.origin, self.example = digest(data), len(data), origin, example
        self.characters, self.opening = len(text), text[:OPENING]
        self._stored = zlib.compress(data, 1) if self.size > limits.LARGE_TEXT_BYTES else text

    @property
    def text(self) -> str:
        """Of a large corpus this is a new copy each time, so a plain rerun does without it."""
        stored = self._stored
        return stored if isinstance(stored, str) else zlib.decompress(stored).decode()

    @classmethod
    @cache
    def from_example(cls, name: str) -> "Corpus":
        return cls(EXAMPLES[name].read(), EXAMPLES[name].source, name)

    @classmethod
    def from_counts(cls, counts: Collection[tuple[str, int]], between: str = " ") -> "Corpus":
        """Write out the words in order, as that decides ties. Some may bring their own space."""
        spaced = [(word if word[0] == " " else between + word, count) for word, count in counts]
        limits.check_size(sum(len(word.encode()) * count for word, count in spaced) - 1)
        text = "".join(word * count for word, count in spaced)
        return cls(text.removeprefix(between), "Your word counts")

    @property
    def labels(self) -> object:
        """All that tells it from the same text as another visitor has it, for the cache."""
        return self.origin, self.example

    @property
    def name(self) -> str:
        """What a chart or a download calls this text."""
        return EXAMPLES[self.example].name if self.example else self.origin

    @property
    def trial_text(self) -> str:
        """A new text that suits this corpus, until the visitor types their own."""
        return EXAMPLES[self.example].trial_text if self.example else FOR_ANY_CORPUS
