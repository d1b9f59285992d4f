"""The tokenizers that a page sets side by side."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bpe.app.charts.colours import colour_of
from bpe.app.corpus.corpus import Corpus
from bpe.app.picker.chosen import Chosen
from bpe.app.picker.loss import Loss, find_loss
from bpe.app.server.cache import remember
from bpe.app.server.turns import big_jobs_alone
from bpe.app.stepper.notation import Lexicon
from bpe.app.stepper.run import Algorithm, TrainedRun
from bpe.baselines import ByteTokenizer, CharacterTokenizer, Tokenizer, WordTokenizer
from bpe.comparison import Measurement, compression_ratio, measure_ids

# A hub name has no colon.
TRAINED: dict[str, Algorithm] = {"trained:wordpiece": "wordpiece", "trained:unigram": "unigram"}


@dataclass
class Lineup:
    """What a visitor changed. Whatever they open elsewhere joins by itself."""

    added: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)

    def names(self, opened: list[str]) -> list[str]:
        return list(dict.fromkeys(self.added + [n for n in opened if n not in self.dropped]))

    def choose(self, names: list[str], opened: list[str]) -> None:
        self.added, self.dropped = names, [name for name in opened if name not in names]


@dataclass(frozen=True)
class Entrant:
    """Like `Chosen`, it keeps no published model alive."""

    name: str
    key: str  # stands for its tokenizer
    load: Callable[[], Lexicon]
    run: TrainedRun | None = None
    corpus_key: str = ""  # of the text that the run is about

    @classmethod
    def from_run(cls, run: TrainedRun, corpus: Corpus) -> "Entrant":
        # Training leaves special tokens out, so its counts are then not of the whole corpus.
        counted_text = "" if run.settings.special_tokens else corpus.key
        return cls(run.name, run.key, lambda: run.lexicon, run, counted_text)

    @classmethod
    def from_chosen(cls, chosen: Chosen) -> "Entrant":
        return cls(chosen.label, chosen.key, lambda: chosen.lexicon)

    @property
    def lexicon(self) -> Lexicon:
        return self.load()

    @property
    def tokenizer(self) -> Tokenizer:
        return self.lexicon.tokenizer

    @property
    def colour(self) -> str:
        return colour_of(self.name)

    def measure(self, text: Corpus) -> Measurement:
        is_known = self.run and text.key == self.corpus_key
        found = self.run.measurement() if self.run and is_known else _measure(self, text)[0]
        return found._replace(tokenizer=self.name)

    def loss(self, text: Corpus) -> Loss:
        return Loss() if self.measure(text).round_trip else _measure(self, text)[1]


def fixed_baselines() -> list[Entrant]:
    """The two that need no corpus."""
    return [
        Entrant("character", "character", lambda: Lexicon(CharacterTokenizer())),
        Entrant("byte", "byte", lambda: Lexicon(ByteTokenizer())),
    ]


def word_baseline(corpus: Corpus) -> Entrant:
    return Entrant("word", f"word {corpus.key}", lambda: _words(corpus))


@remember
def _words(corpus: Corpus) -> Lexicon:
    with big_jobs_alone(corpus.size):
        return Lexicon(WordTokenizer(corpus.text))


@remember
def _measure(entrant: Entrant, text: Corpus) -> tuple[Measurement, Loss]:
    tokenizer, whole = entrant.tokenizer, text.text
    if not isinstance(tokenizer, CharacterTokenizer | ByteTokenizer):
        with big_jobs_alone(text.size):
            ids = tokenizer.encode(whole)
            measured = measure_ids(entrant.name, tokenizer, whole, ids)
            return measured, Loss() if measured.round_trip else find_loss(tokenizer, whole, ids)
    # These two lose nothing, so their tokens need only be counted.
    units = whole.encode() if isinstance(tokenizer, ByteTokenizer) else whole
    ratio = compression_ratio(text.size, len(units))
    measured = Measurement("", len(units), tokenizer.vocab_size, len(set(units)), ratio, 0, True)
    return measured, Loss()
