"""A run: the record of one training or encoding, with all that the stepper shows at each step."""

import secrets
from array import array
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, cast

from bpe.comparison import Measurement, measure
from bpe.distinct_words import concatenate
from bpe.merging.extended import OldTokens
from bpe.model import Merge
from bpe.notation import Notation
from bpe.sequences import OnDemand
from bpe.settings import Settings
from bpe.text.alphabet import StartingSymbols
from bpe.tokenizer import Tokenizer
from bpe.wordpiece.pair_scores import Scored
from bpe_explorer.recording.evidence import Evidence, find_evidence
from bpe_explorer.recording.history import History
from bpe_explorer.recording.pruning import Pruning

BARS = 8

Algorithm = Literal["bpe", "wordpiece", "unigram"]
ALGORITHM_NAMES: dict[Algorithm, str] = {
    "bpe": "BPE",
    "wordpiece": "WordPiece",
    "unigram": "Unigram",
}
Kind = Literal[Algorithm, "encoding"]
Leader = tuple[int, int, int]  # left, right, count


class Step(NamedTuple):
    """The text before a merge."""

    tokens: int
    leaders: list[Leader]  # the best pairs: one more than there are bars, if as many
    scored: list[Scored]  # for WordPiece, the leaders and then the most frequent pair


class Steps(OnDemand[Step]):
    """Up to 50,000 steps, in a few arrays."""

    def __init__(self) -> None:
        self.tokens = array("i")
        self._numbers = array("i")
        self._edges = array("i", [0])  # in the numbers: two lists for each step

    def append(
        self, tokens: int, leaders: Sequence[Leader] = (), scored: Sequence[Scored] = ()
    ) -> None:
        self.tokens.append(tokens)
        for rows in (leaders, scored):
            self._numbers.fromlist(concatenate(rows))
            self._edges.append(len(self._numbers))

    def __len__(self) -> int:
        return len(self.tokens)

    def _item(self, index: int) -> Step:
        start, middle, end = self._edges[2 * index : 2 * index + 3]
        flat = iter(self._numbers[start:middle])
        scored = [Scored(*self._numbers[at : at + 5]) for at in range(middle, end, 5)]
        return Step(self.tokens[index], list(zip(flat, flat, flat, strict=True)), scored)


@dataclass
class Trained:
    """Holds a run's own tokenizer. Unlike in a closure, the cache can weigh it here."""

    notation: Notation

    def __call__(self) -> Notation:
        return self.notation


@dataclass(eq=False)
class Run:
    kind: Kind
    load: Callable[[], Notation]  # a published model is not held, so that the cache can drop it
    merges: Sequence[Merge]  # as they happened
    steps: Steps  # one more than merges
    history: History
    opening: Sequence[int]  # the text's first words, by their numbers in `history`
    text_bytes: int
    round_trip: bool
    unknown: int
    ending: str
    # It stands for all that went into the run. A caller that can name that replaces it.
    key: str = field(default_factory=secrets.token_hex)
    settings: Settings = field(default_factory=Settings)  # of a training
    base_symbols: StartingSymbols | None = None  # of a training from scratch
    start: str = ""  # the label of the tokenizer that it went on from, if any
    own_steps: frozenset[int] = frozenset()  # at which the user took another pair than the winner
    greedy_tokens: Sequence[int] = ()  # by merges, had they not
    prunings: Sequence[Pruning] = ()  # Unigram has these in place of merges, one a step
    notes: Mapping[int, str] = field(default_factory=dict)  # an example's, by step
    measured: Measurement | None = None  # a training's own text, as its tokenizer encodes it
    text_key: str = ""  # of that text

    @property
    def notation(self) -> Notation:
        return self.load()

    @property
    def tokenizer(self) -> Tokenizer:
        return cast(Tokenizer, self.load().tokenizer)

    @property
    def alphabet(self) -> StartingSymbols | None:
        """What cuts a word before the first step of a training."""
        if not self.start:
            return self.base_symbols
        model = self.tokenizer.bpe
        old = model.first(len(model.merges) - self.total)
        return OldTokens(old, self.tokenizer.vocab_size - self.total)

    @property
    def name(self) -> str:
        name = ALGORITHM_NAMES["bpe" if self.kind == "encoding" else self.kind]
        if self.start:
            name = "SuperBPE" if self.settings.split == "none" else f"{self.start} extended"
        return f"{name} with your merges" if self.own_steps else name

    @property
    def is_training(self) -> bool:
        return self.kind != "encoding"

    @property
    def total(self) -> int:
        return len(self.steps.tokens) - 1

    def vocab_size(self, done: int) -> int:
        if self.prunings:
            return self.prunings[done].size
        return self.tokenizer.vocab_size - (self.total - done if self.is_training else 0)

    def evidence(self, sought: tuple[int, ...], done: int) -> Evidence:
        """Return where any pair, or one token, stands after `done` steps."""
        return find_evidence(self.history, sought, done)

    def measure_by_encoding(self, text: str) -> None:
        """Finish a training whose last step may not be how its text encodes."""
        self.measured = measure(self.kind, self.tokenizer, text)
        self.unknown, self.round_trip = self.measured.unknown, self.measured.round_trip
