"""Each page's own view, which only that page reads. A field is the link parameter of that name.

A field is annotated with the subjects that it points into, and is forgotten when one changes.
"""

from dataclasses import dataclass
from inspect import get_annotations
from typing import Annotated, Literal

from bpe_explorer.corpus.method import Pin
from bpe_explorer.corpus.scene import Subject

CORPUS, TRAINING, TOKENIZER, TEXT = Subject
D_MODEL = 768  # the width of an embedding, as in GPT-2


@dataclass
class PageView:
    def __post_init__(self) -> None:
        self._restarts = 0

    def forget(self, *changed: Subject) -> None:
        """Go back to the start of all that points into these subjects."""
        for name, kind in get_annotations(type(self)).items():
            if set(changed).intersection(getattr(kind, "__metadata__", ())):
                setattr(self, name, getattr(type(self), name))
                self._restarts += 1

    def run_inputs(self) -> object:
        """Return a value that changes whenever a step that the browser reports is out of date."""
        return self._restarts


@dataclass
class MergesView(PageView):
    step: Annotated[int, TRAINING] = 0
    watched: Annotated[str, CORPUS] = ""  # the sentence in view, if the visitor typed one
    hide_answer: bool = False


@dataclass
class LearnView(PageView):
    chapter: Literal["tokens", "subwords", "training", "encoding", "costs"] = "tokens"
    sentence: str = "How many r's are in strawberry?"
    lesson_corpus: str = "low lower lowest slower"
    lesson_text: str = "the slowest one<|end|>"
    lesson_step: int = 0
    hide_answer: bool = False
    d_model: int = D_MODEL

    def run_inputs(self) -> object:
        return self.lesson_corpus


@dataclass
class CompareView(PageView):
    part: Literal["tokenizers", "size", "pinned"] = "tokenizers"
    measure: Literal["training", "held-out", "new"] = "training"
    hidden: str = ""  # rows that are switched off
    first_merges: Annotated[int | None, TRAINING] = None
    passage: Annotated[int, CORPUS] = 1
    d_model: int = D_MODEL
    pin: Pin | None = None

    def forget(self, *changed: Subject) -> None:
        super().forget(*changed)
        if self.pin and CORPUS in changed:  # own merges name ids, which mean nothing in a new text
            self.pin = self.pin._replace(method=self.pin.method._replace(own_merges=()))


@dataclass
class EncodeView(PageView):
    view: Literal["auto", "word", "stages", "steps", "beside", "bytes", "decode"] = "auto"
    first_merges: Annotated[int | None, TOKENIZER] = None
    encoding_step: Annotated[int, TOKENIZER, TEXT] = 0
    at: Annotated[int | None, TEXT] = None  # a character of the word that is explained
    specials: Literal["text", "tokens"] = "text"  # what a special token in the text is read as
    beside: str = ""  # names with commas between
    ids: str = ""  # to decode
    hide_answer: bool = False
    revealed: Annotated[bool, TOKENIZER, TEXT] = False

    def encode_otherwise(self, **changes: object) -> None:
        """Change how the text is encoded, which is a new question about the same word."""
        at = self.at
        self.forget(TEXT)
        vars(self).update(changes, at=at)


@dataclass
class VocabularyView(PageView):
    listing: Literal["learned", "order", "common", "rare", "longest"] = "learned"
    search: str = ""
    page: Annotated[int, TOKENIZER] = 0
    token: Annotated[int | None, TOKENIZER] = None


@dataclass
class LanguagesView(PageView):
    languages: Literal["costs", "mix", "texts"] = "costs"
    sort_by: Annotated[str, TRAINING] = ""
    language: str = ""  # whose tokens are shown
    mix: str = "Russian,Hindi,Thai"
    mix_merges: int = 200
    d_model: int = D_MODEL


@dataclass
class PracticeView(PageView):
    drill: Literal["predict", "encode", "homework", "puzzle", "worksheet", "sheet"] = "predict"
    exercise: str = ""  # its seed, or nothing for the corpus
    question: Annotated[int, TRAINING] = 0
    word: Annotated[str, CORPUS] = ""
    puzzle: str = "Ties"
    seed: int = 1  # the number of the first worksheet
    sheets: int = 1


# By the page's name in addresses. The first is the home page.
VIEWS: dict[str, type[PageView]] = {
    "merges": MergesView,
    "learn": LearnView,
    "compare": CompareView,
    "encode": EncodeView,
    "vocabulary": VocabularyView,
    "languages": LanguagesView,
    "practice": PracticeView,
    "teach": PageView,
}
