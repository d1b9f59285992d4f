"""A corpus, and the ways that one arrives other than by pasting."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property

from bpe.app.corpus.examples import EXAMPLES
from bpe.app.server import limits
from bpe.app.server.cache import digest

FOR_ANY_CORPUS = "Tokenizers read unfamiliar words in pieces 🐢"


@dataclass(frozen=True)
class Corpus:
    text: str
    origin: str = "Your text"
    example: str | None = None

    @classmethod
    @cache
    def from_example(cls, name: str) -> "Corpus":
        return cls(EXAMPLES[name].read(), EXAMPLES[name].source, name)

    @classmethod
    def from_counts(cls, counts: Collection[tuple[str, int]]) -> "Corpus":
        limits.check_size(sum((len(word.encode()) + 1) * count for word, count in counts) - 1)
        return cls("".join(f"{word} " * count for word, count in counts)[:-1], "Your word counts")

    @cached_property
    def key(self) -> str:
        return digest(self.text)

    @cached_property
    def size(self) -> int:
        return len(self.text.encode())

    @property
    def trial_text(self) -> str:
        """A new text that suits this corpus, until the visitor types their own."""
        return EXAMPLES[self.example].trial_text if self.example else FOR_ANY_CORPUS
