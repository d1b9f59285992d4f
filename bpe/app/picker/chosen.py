"""A tokenizer, ready for a page."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import NamedTuple

from bpe.app.charts.colours import colour_of
from bpe.app.picker.names import MINE
from bpe.app.stepper.notation import Lexicon
from bpe.app.stepper.run import AnyRun
from bpe.encoder import BPE
from bpe.formats.published import PublishedTokenizer
from bpe.model import Merge
from bpe.subword import SubwordTokenizer
from bpe.tokenizer import BPETokenizer
from bpe.wordpiece import WordPiece


class Loaded(NamedTuple):
    tokenizer: SubwordTokenizer
    lexicon: Lexicon


@dataclass(frozen=True)
class Chosen:
    """A handle: it keeps no published model alive, so a callback or a session may hold it."""

    name: str
    label: str
    key: str  # stands for the tokenizer in caches
    load: Callable[[], Loaded]
    algorithm: str = ""  # if it was trained here
    whole: "Chosen | None" = None  # if this one has only the first of its merges

    @property
    def tokenizer(self) -> SubwordTokenizer:
        return self.load().tokenizer

    @property
    def lexicon(self) -> Lexicon:
        return self.load().lexicon

    @property
    def colour(self) -> str:
        return colour_of(self.algorithm or self.label)

    def first(self, merges: int) -> "Chosen":
        """For BPE: with only so many of its merges, which is fewer than it has."""

        def load() -> Loaded:
            tokenizer = _first_merges(self.tokenizer, merges)
            return Loaded(tokenizer, Lexicon(tokenizer))

        return replace(self, key=f"{self.key} {merges}", load=load, whole=self)


def mine(run: AnyRun) -> Chosen:
    return Chosen(
        MINE, "My tokenizer", run.key, lambda: Loaded(run.tokenizer, run.lexicon), run.name
    )


def merges_of(tokenizer: SubwordTokenizer) -> Sequence[Merge]:
    """Unigram has none, and a published WordPiece does not list its own."""
    return tokenizer.model.merges if isinstance(tokenizer.model, BPE | WordPiece) else ()


def _first_merges(tokenizer: SubwordTokenizer, count: int) -> SubwordTokenizer:
    if isinstance(tokenizer, BPETokenizer):
        return tokenizer.first(count)
    model, shorter = tokenizer.model, copy(tokenizer)
    assert isinstance(model, BPE)
    merges, vocabulary = model.merges[:count], model.vocabulary
    if not isinstance(tokenizer, PublishedTokenizer):  # in a rank file, a token is its own rule
        made = {merge.id for merge in merges}
        vocabulary = [
            spelling if len(spelling) == 1 or token in made else b""
            for token, spelling in enumerate(vocabulary)
        ]
    shorter.model = BPE(vocabulary, model.alphabet, merges, model.unknown_id)
    return shorter
