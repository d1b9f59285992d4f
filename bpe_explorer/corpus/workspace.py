"""One visitor's corpus and settings, and what happens to each when the other changes."""

from collections import Counter
from dataclasses import asdict, dataclass, field, replace
from itertools import pairwise, takewhile
from operator import eq
from typing import Any, NamedTuple

from bpe.model import Pair
from bpe.settings import Settings, Split, with_changes
from bpe_explorer.corpus import links
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.corpus.method import Estimate, Method, OwnMerges, checked, settings_for
from bpe_explorer.corpus.scene import POSITIONS, Scene
from bpe_explorer.corpus.training import check_corpus, train_by, train_shared
from bpe_explorer.recording.run import Algorithm, AnyRun, Run


@dataclass
class Choices:
    """What an address cannot tell: which settings are the visitor's own, and not an example's."""

    settings: dict[str, Any] = field(default_factory=dict)
    table: dict[str, Any] = field(default_factory=dict)  # those that word counts brought along
    course: str | None = None  # the example whose conventions left with its text
    origin: str = ""  # of the corpus
    made_for: str = ""  # the run that all this is about
    awaited: dict[str, str] = field(default_factory=dict)  # a link that still lacks its corpus

    def __post_init__(self) -> None:
        if "special_tokens" in self.settings:  # the browser's JSON gives them back as a list
            self.settings["special_tokens"] = tuple(self.settings["special_tokens"])


class Earlier(NamedTuple):
    scene: Scene
    choices: Choices


@dataclass
class Workspace:
    scene: Scene = field(default_factory=Scene)
    choices: Choices = field(default_factory=Choices)
    earlier: Earlier | None = None  # for Undo
    remark: str = ""  # for the visitor, about their latest action

    def own_settings(self, algorithm: Algorithm | None = None) -> Settings:
        """Return an algorithm's defaults, with the settings that the visitor chose."""
        defaults = settings_for(algorithm or self.scene.method.algorithm)
        return with_changes(defaults, **self.choices.settings)

    def use_corpus(self, corpus: Corpus) -> None:
        """Train on another text. An example's settings stay through a small edit, and no more."""
        if self._resume_link(corpus):
            return
        scene, own = self.scene, self.own_settings()
        stays = scene.settings != own and is_small_edit(scene.corpus.text, corpus.text)
        keeps_estimate = stays or scene.settings == own
        self._adopt(corpus, scene.settings if stays else own)
        self.choices.table = self.choices.table if stays else {}
        if not keeps_estimate:
            scene.method = scene.method._replace(estimate="em")

    def use_table(self, corpus: Corpus, marker: str, split: Split = "words") -> None:
        """Train on word counts. As in textbooks, the words stand alone unless they show spaces."""
        if self._resume_link(corpus):
            return
        own = self.own_settings()
        marker = (marker or own.end_of_word) if split == "words" else ""
        table = {"split": split, "end_of_word": marker}
        self._adopt(corpus, with_changes(own, **table))
        self.choices.table = table

    def _resume_link(self, corpus: Corpus) -> bool:
        """If this is the corpus that a link lacked, open the link's run on it."""
        scene = self.scene
        link = links.to_parameters(scene) if scene.missing_corpus else self.choices.awaited
        if link.get("stored") not in (links.storage_key(corpus.key), links.UNKNOWN_KEY):
            if scene.missing_corpus:
                self.remark = (
                    "This is not the text that the link was made from, so training starts afresh. "
                    "If you add that text later, the link's merges and step come back."
                )
            return False
        shared = links.from_parameters(link)
        self._adopt(corpus, shared.settings)
        for name in ("method", "pin", "step", "question", *POSITIONS):
            setattr(scene, name, getattr(shared, name))
        self.choices.awaited = {}
        return True

    def use_example(self, name: str) -> None:
        """Load an example as its source has it. The visitor's settings wait for their next text."""
        is_again = name == self.scene.corpus.example
        example = EXAMPLES[name]
        now, former = self.scene.method, EXAMPLES.get(self.scene.corpus.example or "")
        is_examples_start = former and former.method and former.method.start == now.start
        method = example.method or Method(
            now.algorithm, start="" if is_examples_start else now.start
        )
        if is_again and self.scene.method.own_merges:
            self._keep_for_undo()
        self._adopt(Corpus.from_example(name), example.settings_under(method.algorithm))
        self.scene.method = method
        self.scene.step, self.choices.course, self.choices.table = 0, name, {}
        if is_again:
            self.choices.settings = {}

    def use_conventions(self, theirs: Settings) -> None:
        """Train BPE on the current text as another does. How far to train is no convention."""
        self.use_algorithm("bpe")
        self.use_start("")
        self.change_settings(**self._unlike(theirs))

    @property
    def lost_conventions(self) -> str | None:
        """The example whose conventions are worth offering again."""
        course = self.choices.course
        if course not in EXAMPLES or self.scene.corpus.example:
            return None
        theirs, is_bpe = EXAMPLES[course].settings, self.scene.method.algorithm == "bpe"
        return course if is_bpe and theirs != Settings() and self._unlike(theirs) else None

    def _unlike(self, usual: Settings) -> dict[str, Any]:
        theirs = replace(usual, max_merges=self.scene.settings.max_merges)
        mine = asdict(self.scene.settings)
        return {name: value for name, value in asdict(theirs).items() if value != mine[name]}

    def change_settings(self, **changes: Any) -> None:
        self._adopt(self.scene.corpus, with_changes(self.scene.settings, **changes))
        # A choice that this one overrides, as a split does a marker, is no longer the visitor's.
        now = asdict(with_changes(self.own_settings(), **changes))
        earlier = {name: was for name, was in self.choices.settings.items() if now[name] == was}
        self.choices.settings = earlier | changes
        self.choices.table = {
            name: getattr(self.scene.settings, name) for name in self.choices.table
        }

    def reset_settings(self) -> None:
        self._adopt(self.scene.corpus, settings_for(self.scene.method.algorithm))
        self.use_estimate("em")
        self.use_start("")
        self.choices.settings, self.choices.table = {}, {}

    def undo(self) -> None:
        if earlier := self.earlier:
            self._adopt(earlier.scene.corpus, earlier.scene.settings)
            self.scene.step, self.choices = earlier.scene.step, earlier.choices
            self.scene.method = earlier.scene.method
            if self.earlier is earlier:
                self.earlier = None

    def use_algorithm(self, algorithm: Algorithm) -> None:
        """Switch to an algorithm. Settings that nobody chose become the algorithm's defaults."""
        if algorithm == self.scene.method.algorithm:
            return
        method = self.scene.method._replace(algorithm=algorithm)
        settings = self.settings_under(algorithm)
        check_corpus(self.scene.corpus, settings)
        self.scene.settings = settings  # the visitor's own merges wait for BPE to come back
        self.scene.method = method
        self._start_over()

    def settings_under(self, algorithm: Algorithm) -> Settings:
        """Return what the settings would be after a switch to this algorithm."""
        if algorithm == "bpe" and self.scene.method.in_effect().start:
            return self.scene.method.used(self.scene.settings)
        now, after = (
            with_changes(self.own_settings(a), **self.choices.table) for a in (None, algorithm)
        )
        return after if self.scene.settings == now else self.scene.settings  # an example's stay

    def use_start(self, start: str) -> None:
        """Have BPE go on from a finished tokenizer, or with no name start from base symbols."""
        if start != self.scene.method.start:
            if self.scene.method.own_merges:
                self._keep_for_undo()
            self.scene.method = self.scene.method._replace(start=start, own_merges=())
            self._start_over()

    def use_estimate(self, estimate: Estimate) -> None:
        self.scene.method, self.scene.step = self.scene.method._replace(estimate=estimate), 0

    def take_pair(self, done: int, pair: Pair) -> None:
        """Merge this pair after `done` merges. Training goes on from there, greedily."""
        earlier = tuple(each for each in self.scene.method.own_merges if each[0] < done)
        run = self.run()
        leaders = run.steps[min(done, run.total)].leaders
        # Taking the winner where one had taken another pair is going back to it.
        is_winner = done in run.own_steps and len(leaders) > 1 and leaders[1][:2] == pair
        own_merges = earlier if is_winner else checked((*earlier, (done, pair)))
        if any(later > done for later, _ in self.scene.method.own_merges):
            self._keep_for_undo()
        self._use_own_merges(own_merges)
        self.scene.step = done + 1

    def undo_own_merge(self) -> None:
        if own_merges := self.scene.method.own_merges:
            self._use_own_merges(own_merges[:-1])
            self.scene.step = own_merges[-1][0]

    def drop_own_merges(self) -> None:
        self._keep_for_undo()
        self._use_own_merges(())

    def _keep_for_undo(self) -> None:
        self.earlier = Earlier(replace(self.scene), replace(self.choices))

    def _use_own_merges(self, own_merges: OwnMerges) -> None:
        self.scene.method = self.scene.method._replace(own_merges=own_merges)
        self.scene.forget_positions()

    def _start_over(self) -> None:
        self.scene.step = self.scene.question = 0
        self.scene.forget_positions()

    def _adopt(self, corpus: Corpus, settings: Settings) -> None:
        """Switch to this corpus and these settings, or raise and keep the earlier ones."""
        scene = self.scene
        is_new_text = corpus.key != scene.corpus.key
        if is_new_text or settings != scene.settings:
            check_corpus(corpus, settings)
        # Where training stops changes no merge before that, so the step stays.
        stops = {"max_merges": settings.max_merges, "min_count": settings.min_count}
        is_same_run = not is_new_text and replace(scene.settings, **stops) == settings  # type: ignore[arg-type]
        replaces_text = is_new_text and scene.corpus.size and not scene.corpus.example
        drops_merges = scene.method.own_merges and not (is_same_run or scene.missing_corpus)
        if replaces_text or drops_merges:
            self._keep_for_undo()
        if is_new_text and scene.missing_corpus:
            self.choices.awaited, scene.missing_corpus = links.to_parameters(scene), ""
        if not is_same_run:
            self._start_over()
            scene.method = scene.method._replace(own_merges=())
        if is_new_text and scene.pin:  # ids mean nothing in a new text
            scene.pin = scene.pin._replace(method=scene.pin.method._replace(own_merges=()))
        scene.corpus, scene.settings = corpus, settings

    def run(self) -> AnyRun:
        """Return the training by the chosen algorithm, with the visitor's own merges."""
        return train_by(self.scene.method.in_effect(), self.scene.corpus, self.scene.settings)

    def greedy_run(self) -> Run:
        """Train plain BPE, whatever algorithm is chosen."""
        return train_shared(self.scene.corpus, self.settings_under("bpe"))


def is_small_edit(before: str, after: str) -> bool:
    """Tell whether half of the longer text stands in both, at the ends or as pairs of words.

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
