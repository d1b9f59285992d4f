"""The choices that all pages share. Only `Workspace` changes them, by taking a whole new scene.

There are two other kinds of state. A page's own view is in `page_views.py`. A visitor's work, such
as answers and uploads, is in `server.session.browser_stored`, and no link holds it.
"""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from bpe.settings import Settings, with_changes
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import DEFAULT, EXAMPLES, usual_settings
from bpe_explorer.corpus.method import Method, without_stops
from bpe_explorer.recording.run import Algorithm

NONE = "-"  # a list of names that was emptied
MINE = "mine"  # the tokenizer that is trained on the corpus
FOR_PUBLISHED = "strawberry, or a strawberry? 🍓"


class Subject(Enum):
    """A part of the scene that a page's view may point into."""

    CORPUS = auto()
    TRAINING = auto()
    TOKENIZER = auto()
    TEXT = auto()


@dataclass(frozen=True)
class Scene:
    corpus: Corpus = field(default_factory=lambda: Corpus.from_example(DEFAULT))
    settings: Settings = EXAMPLES[DEFAULT].settings
    method: Method = Method()  # noqa: RUF009
    # Settings that hold under every algorithm, even where this one has them by default
    stated: frozenset[str] = field(default=frozenset(), compare=False)
    tokenizer: str = MINE
    compared: str = ""  # further tokenizers, with commas between their names
    text: str | None = None  # to encode
    projector: bool = False
    # The keys of texts that did not fit the address, until the browser's storage has them back
    missing_corpus: str = ""
    missing_text: str = ""

    @property
    def text_to_encode(self) -> str:
        """The visitor's text, or until they type, one that suits the tokenizer."""
        if self.text is not None:
            return self.text
        return self.corpus.trial_text if self.tokenizer == MINE else FOR_PUBLISHED

    @property
    def bpe_settings(self) -> Settings:
        """The settings of plain BPE, for a page that shows it whatever the method is."""
        return self.method.used(self.settings_under("bpe"))

    def settings_under(self, algorithm: Algorithm) -> Settings:
        """Return the settings after a switch of algorithm, which brings its own defaults."""
        usual = usual_settings(self.corpus.example, algorithm)
        return with_changes(usual, **self.stated_settings())

    def stated_settings(self) -> dict[str, Any]:
        usual = vars(usual_settings(self.corpus.example, self.method.algorithm))
        settings = vars(self.settings).items()
        return {name: now for name, now in settings if name in self.stated or now != usual[name]}

    def bpe_rules(self) -> object:
        """Return all that decides the ids of greedy BPE's merges."""
        method = self.method._replace(algorithm="bpe")
        return self.corpus.key, without_stops(method.used(self.settings_under("bpe"))), method.start

    def subjects(self) -> dict[Subject, object]:
        """Return a value for each subject, which changes when that subject does."""
        training = (
            self.corpus.key,
            without_stops(self.method.used(self.settings)),
            self.method.in_effect(),
        )
        return {
            Subject.CORPUS: self.corpus.key,
            Subject.TRAINING: training,
            Subject.TOKENIZER: training if self.tokenizer == MINE else self.tokenizer,
            Subject.TEXT: self.text_to_encode,
        }


def names_in(listed: str) -> list[str]:
    return list(dict.fromkeys(name for name in listed.split(",") if name not in ("", NONE)))


def as_listed(names: list[str]) -> str:
    return ",".join(names) or NONE
