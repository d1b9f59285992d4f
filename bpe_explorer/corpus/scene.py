"""The one description of what is on the screen. Pages, links and downloads are all made from it.

Each plain field is the link parameter of the same name. Only a visitor's own work, such as answers
and uploads, is kept elsewhere: see `server.session.browser_stored`.
"""

from dataclasses import dataclass, field
from typing import Literal

from bpe.settings import Settings
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import DEFAULT, EXAMPLES
from bpe_explorer.corpus.method import Method, Pin

NONE = "-"  # a list of names that was emptied
POSITIONS = ("first_merges", "merges_of", "token", "encoding_step", "page")  # in one tokenizer


@dataclass
class Scene:
    corpus: Corpus = field(default_factory=lambda: Corpus.from_example(DEFAULT))
    settings: Settings = EXAMPLES[DEFAULT].settings
    step: int = 0
    watched: str = ""  # the sentence that Merges keeps in view, if the visitor typed one
    # Encode. Compare and Vocabulary share the first three.
    text: str | None = None
    tokenizer: str = "mine"
    first_merges: int | None = None
    merges_of: str = ""  # the tokenizer that `first_merges` was set for, if there is any doubt
    encoding_step: int = 0
    view: Literal["auto", "word", "stages", "steps", "beside", "bytes", "decode"] = "auto"
    at: int | None = None  # a character of the word that is explained
    specials: Literal["text", "tokens"] = "text"  # what a special token in the text is read as
    beside: str = ""  # names with commas between, as in the other lists
    ids: str = ""  # to decode
    # Compare
    measure: Literal["training", "held-out", "new"] = "training"
    part: Literal["tokenizers", "size", "pinned"] = "tokenizers"
    compared: str = ""  # further tokenizers, on Languages too
    hidden: str = ""  # rows that are switched off
    passage: int = 1
    d_model: int = 768
    pin: Pin | None = None
    # Vocabulary
    listing: Literal["learned", "order", "common", "rare", "longest"] = "learned"
    search: str = ""
    page: int = 0
    token: int | None = None
    # Languages
    languages: Literal["costs", "mix", "texts"] = "costs"
    sort_by: str = ""
    language: str = ""  # whose tokens are shown
    mix: str = "Russian,Hindi,Thai"
    mix_merges: int = 200
    # Practice
    drill: Literal["predict", "encode", "homework", "puzzle", "worksheet"] = "predict"
    exercise: str = ""  # its seed, or nothing for the corpus
    question: int = 0
    word: str = ""
    puzzle: str = "Ties"
    seed: int = 1
    sheets: int = 1
    # Learn
    chapter: Literal["tokens", "subwords", "training", "encoding", "costs"] = "tokens"
    sentence: str = "How many r's are in strawberry?"
    lesson_corpus: str = "low lower lowest slower"
    lesson_text: str = "The SLOWEST one<|end|>"
    lesson_step: int = 0
    # Every page
    projector: bool = False
    hide_answer: bool = False
    # The keys of texts that did not fit the address, until the browser's storage has them back
    missing_corpus: str = ""
    missing_text: str = ""
    method: Method = Method()  # noqa: RUF009

    def run_inputs(self) -> object:
        """Return all that decides what any stepper steps through."""
        training = self.corpus, self.settings, self.method, self.lesson_corpus
        return training, self.text, self.tokenizer, self.first_merges, self.specials

    def merges_in_use(self, total: int, tokenizer: str = "mine") -> int:
        """Return how many of a tokenizer's `total` merges the visitor wants to use."""
        if self.first_merges is None:
            return total
        if self.tokenizer != "mine" and not self.merges_of:
            self.merges_of = tokenizer  # a link that does not say means the one on its own page
        is_meant = tokenizer == (self.merges_of or "mine")
        return min(self.first_merges, total) if is_meant else total

    def use_first_merges(self, merges: int, total: int, tokenizer: str = "mine") -> None:
        """Use only the first of this tokenizer's `total` merges, and all of any other's."""
        self.first_merges, self.encoding_step = merges if merges < total else None, 0
        self.merges_of = tokenizer if merges < total and self.tokenizer != "mine" else ""

    def forget_positions(self) -> None:
        """Go back to the start of everything that belongs to one tokenizer."""
        for name in POSITIONS:
            setattr(self, name, getattr(Scene, name))


def names_in(listed: str) -> list[str]:
    return list(dict.fromkeys(name for name in listed.split(",") if name not in ("", NONE)))


def as_listed(names: list[str]) -> str:
    return ",".join(names) or NONE
