"""One visitor's corpus and settings, and what happens to each when the other changes."""

from collections import Counter
from dataclasses import asdict, dataclass, field, replace
from itertools import pairwise, takewhile
from operator import eq
from typing import Any, NamedTuple

from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.examples import EXAMPLES
from bpe.app.corpus.links import Scene, with_changes
from bpe.app.corpus.runs import check_corpus, run_key, train_with_progress
from bpe.app.stepper.walk import Run
from bpe.settings import Settings, Split


@dataclass
class Choices:
    """What an address cannot tell: which settings are the visitor's own, and not an example's."""

    settings: dict[str, Any] = field(default_factory=dict)
    course: str | None = None  # the example whose conventions left with its text
    origin: str = ""  # of the corpus
    made_for: str = ""  # the run that all this is about


class Earlier(NamedTuple):
    scene: Scene
    course: str | None


@dataclass
class Workspace:
    scene: Scene = field(default_factory=Scene)
    choices: Choices = field(default_factory=Choices)
    earlier: Earlier | None = None  # for Undo
    _run: Run | None = None  # kept here, so that no eviction makes a page change retrain

    @property
    def own_settings(self) -> Settings:
        """What a new text is trained with."""
        return with_changes(Settings(), **self.choices.settings)

    def use_corpus(self, corpus: Corpus) -> None:
        """An example's settings stay through a small edit, and leave with its text."""
        scene, own = self.scene, self.own_settings
        stays = (
            scene.settings == own
            or bool(scene.missing_corpus)
            or is_small_edit(scene.corpus.text, corpus.text)
        )
        self._adopt(corpus, scene.settings if stays else own)

    def use_table(self, corpus: Corpus, marker: str, split: Split = "words") -> None:
        """As in textbooks, the words of a table stand alone, unless they show their spaces."""
        own = self.own_settings
        marker = (marker or own.end_of_word) if split == "words" else ""
        self._adopt(corpus, with_changes(own, split=split, end_of_word=marker))

    def use_example(self, name: str) -> None:
        """The example as its source has it. The visitor's settings wait for their next text."""
        is_again = name == self.scene.corpus.example
        self._adopt(Corpus.from_example(name), EXAMPLES[name].settings)
        self.scene.step, self.choices.course = 0, name
        if is_again:
            self.choices.settings = {}

    def use_conventions(self, example: str) -> None:
        """A course's conventions on the current text. How far to train is no convention."""
        self.change_settings(**self._unlike(example))

    @property
    def lost_conventions(self) -> str | None:
        """The example whose conventions are worth offering again."""
        course = self.choices.course
        is_lost = course in EXAMPLES and not self.scene.corpus.example and self._unlike(course)
        return course if is_lost else None

    def _unlike(self, example: str) -> dict[str, Any]:
        theirs = replace(EXAMPLES[example].settings, max_merges=self.scene.settings.max_merges)
        mine = asdict(self.scene.settings)
        return {name: value for name, value in asdict(theirs).items() if value != mine[name]}

    def change_settings(self, **changes: Any) -> None:
        self._adopt(self.scene.corpus, with_changes(self.scene.settings, **changes))
        # A choice that this one overrides, as a split does a marker, is no longer the visitor's.
        now = asdict(with_changes(self.own_settings, **changes))
        earlier = {name: was for name, was in self.choices.settings.items() if now[name] == was}
        self.choices.settings = earlier | changes

    def reset_settings(self) -> None:
        self._adopt(self.scene.corpus, Settings())
        self.choices.settings = {}

    def undo(self) -> None:
        if earlier := self.earlier:
            self._adopt(earlier.scene.corpus, earlier.scene.settings)
            self.scene.step, self.choices.course = earlier.scene.step, earlier.course
            if self.earlier is earlier:
                self.earlier = None

    def _adopt(self, corpus: Corpus, settings: Settings) -> None:
        """Switch to this corpus and these settings, or raise and keep the earlier ones."""
        scene = self.scene
        is_new_text = corpus.text != scene.corpus.text
        if is_new_text or settings != scene.settings:
            check_corpus(corpus, settings)
        if is_new_text and scene.corpus.text and not scene.corpus.example:
            self.earlier = Earlier(replace(scene), self.choices.course)
        # Where training stops changes no merge before that, so the step stays.
        stops = {"max_merges": settings.max_merges, "min_count": settings.min_count}
        is_same_run = not is_new_text and replace(scene.settings, **stops) == settings  # type: ignore[arg-type]
        if not is_same_run and not scene.missing_corpus:
            scene.step, scene.encoding_step, scene.first_merges = 0, 0, None
        if is_new_text:
            scene.missing_corpus = ""
        scene.corpus, scene.settings = corpus, settings

    def run(self) -> Run:
        corpus, settings = self.scene.corpus, self.scene.settings
        if not self._run or self._run.key != run_key(corpus, settings):
            self._run = None  # frees the earlier run first
            self._run = train_with_progress(corpus, settings)
        return self._run

    def greedy_run(self) -> Run:
        return self.run()


def is_small_edit(before: str, after: str) -> bool:
    """Whether half of the longer text stands in both: at the ends, or as pairs of words.

    >>> is_small_edit("aaabdaaabac", "aaabxaaabac"), is_small_edit("low lower", "new newer")
    (True, False)
    """
    half = max(len(before), len(after)) / 2
    if min(len(before), len(after)) < half:
        return False
    if _shared_start(before, after) + _shared_start(before[::-1], after[::-1]) > half:
        return True
    old, new = (Counter(pairwise(text.split())) for text in (before, after))
    return (old & new).total() > max(old.total(), new.total()) / 2


def _shared_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, one, other)))
