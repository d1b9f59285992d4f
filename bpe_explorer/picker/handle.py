"""A handle on a tokenizer, by which pages and caches name it."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import cast

from bpe.baselines import ByteTokenizer, CharacterTokenizer, WordTokenizer
from bpe.comparison import Measurement, measure_ids
from bpe.notation import Notation
from bpe.tokenizer import Tokenizer
from bpe_explorer.charts.colours import colour_of
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.scene import MINE
from bpe_explorer.picker.loss import Loss, find_loss
from bpe_explorer.recording.run import Run
from bpe_explorer.server.cache import hold_for_rerun, remember, remember_model, size_of
from bpe_explorer.server.scheduling import turn_for


@dataclass(frozen=True)
class Handle:
    """It loads a published model only when asked, so a callback or a session may hold it."""

    label: str  # on screen
    key: str  # in caches
    load: Callable[[], Notation]
    name: str = ""  # in links
    run: Run | None = None  # if it was trained here
    whole: "Handle | None" = None  # if this one has only the first of its merges

    @classmethod
    def from_run(cls, run: Run) -> "Handle":
        return cls(run.name, run.key, run.load, MINE, run)

    @property
    def labels(self) -> object:
        """All that tells it from the same tokenizer as another visitor has it, for the cache."""
        return self.label, self.name

    @property
    def is_extension(self) -> bool:
        return bool(self.run and self.run.start)

    @property
    def notation(self) -> Notation:
        return self.load()

    @property
    def tokenizer(self) -> Tokenizer:
        """The tokenizer, unless it is a baseline. `notation.tokenizer` gives those too."""
        return cast(Tokenizer, self.load().tokenizer)

    @property
    def colour(self) -> str:
        if self.is_extension:
            return colour_of("BPE with your merges")  # green, as new tokens are
        return colour_of(self.run.name if self.run else self.label)

    def first(self, merges: int) -> "Handle":
        """Return a handle on this BPE tokenizer with only its first merges."""
        load = partial(self._first, merges)
        return replace(self, key=f"{self.key} {merges}", load=load, whole=self)

    @hold_for_rerun
    def _first(self, merges: int) -> Notation:
        return Notation(self.tokenizer.first(merges))

    def encode(self, text: str) -> Sequence[int]:
        """Return the ids of a text. A model finds those of a long one only once in a rerun."""
        tokenizer = self.notation.tokenizer
        return self._ids(text) if tokenizer.unit == "subword" else tokenizer.encode(text)

    @hold_for_rerun
    def _ids(self, text: str) -> Sequence[int]:
        return array("i", self.tokenizer.encode(text))

    def measure(self, text: Corpus) -> Measurement:
        return self._measured(text)[0]

    def loss(self, text: Corpus) -> Loss:
        return self._measured(text)[1]

    @remember
    def _measured(self, text: Corpus) -> tuple[Measurement, Loss]:
        run = None if self.whole else self.run
        if run and run.text_key == text.key and run.measured and run.round_trip:
            return run.measured._replace(tokenizer=self.label), Loss()
        with turn_for(text.size):
            tokenizer, whole = self.notation.tokenizer, text.text
            ids = self.encode(whole)
            measured = measure_ids(self.label, tokenizer, [(whole, ids)])
            return measured, Loss() if measured.round_trip else find_loss(tokenizer, whole, ids)

    @remember_model
    def weight(self) -> int:
        """Return the bytes of memory that this tokenizer takes."""
        return size_of(self.notation)


def mine(run: Run) -> Handle:
    return replace(Handle.from_run(run), label="My tokenizer")


@cache
def fixed_baselines() -> tuple[Handle, Handle]:
    """Return the two baselines that need no corpus."""
    characters, in_bytes = Notation(CharacterTokenizer()), Notation(ByteTokenizer())
    by_character = Handle("character", "character", lambda: characters)
    return by_character, Handle("byte", "byte", lambda: in_bytes)


def word_baseline(corpus: Corpus) -> Handle:
    return Handle("word", f"word {corpus.key}", lambda: _words(corpus), MINE)


@remember
def _words(corpus: Corpus) -> Notation:
    with turn_for(corpus.size):
        return Notation(WordTokenizer(corpus.text))
