"""One visitor's scene and views. Each action makes a whole new scene, which is taken or refused."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar, cast

from bpe.errors import InputError
from bpe.model import Pair
from bpe.settings import Settings, Split, with_changes
from bpe_explorer.corpus import links
from bpe_explorer.corpus.choices import Choices, is_small_edit
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import EXAMPLES, usual_settings
from bpe_explorer.corpus.links import Parameters
from bpe_explorer.corpus.method import MODELS, Estimate, Method, OwnMerges, checked
from bpe_explorer.corpus.page_views import VIEWS, MergesView, PageView
from bpe_explorer.corpus.scene import Scene, Subject
from bpe_explorer.corpus.training import check_training, open_start, train
from bpe_explorer.recording.run import Algorithm, Run
from bpe_explorer.server import limits

V = TypeVar("V", bound=PageView)
TRAINING = ("corpus", "settings", "method", "stated")  # the fields of a scene that Undo restores


class Earlier(NamedTuple):
    scene: Scene
    choices: Choices
    views: dict[str, Parameters]


class Workspace:
    def __init__(self, link: Mapping[str, str] | None = None, page: str = "merges") -> None:
        """Open a link to a page."""
        link = link or {}
        self._scene, self._views = links.from_parameters(link), links.read_views(link, page)
        self.page = page
        settings, method = vars(self.scene.settings), self.scene.method
        self.choices = Choices(
            {name: settings[name] for name in self.scene.stated},
            method.start if "start" in link else "",
            method.estimate if "estimate" in link else "em",
            course=self.scene.corpus.example,
        )
        self.earlier: Earlier | None = None  # for Undo
        self.awaited: dict[str, Parameters] = {}  # by page, a link that still lacks its corpus
        self.remark = ""  # for the visitor, about their latest action

    @property
    def scene(self) -> Scene:
        return self._scene

    def view(self, kind: type[V]) -> V:
        """Return the view of the page that is open. No page can ask for another's."""
        if not isinstance(view := self._views[self.page], kind):
            raise TypeError(f"The page {self.page} has no {kind.__name__}.")
        return view

    def turn_to(self, page: str, address: Mapping[str, str]) -> None:
        """Open another page. After Back or Forward, its address tells how it was left.

        That may be news, since a stepper writes its step there without telling the server.
        """
        self.page = page
        with suppress(InputError):
            if links.to_parameters(self.scene, links.read_views(address, page)[page]) == address:
                self.open_views({page: dict(address)})

    def link(self, scene: Scene | None = None) -> Parameters:
        """Return the link to the page that is open."""
        return links.to_parameters(scene or self.scene, self._views[self.page])

    def written_views(self) -> dict[str, Parameters]:
        return {page: links.write_view(view) for page, view in self._views.items()}

    def open_views(self, written: Mapping[str, Parameters]) -> None:
        """Set these pages' views, as links to them would."""
        for page in written.keys() & VIEWS:
            # In place, since a page's callbacks hold on to its view.
            vars(self._views[page]).update(vars(links.read_views(written[page], page)[page]))

    def run(self) -> Run:
        """Return the training by the chosen algorithm, with the visitor's own merges."""
        return train(self.scene.corpus, self.scene.settings, self.scene.method)

    def choose(self, **changes: Any) -> None:
        """Change shared choices other than the training, such as the text or the tokenizer."""
        limits.check_trial_text(changes.get("text") or "")
        self._take(replace(self.scene, **changes))

    def restore(self, **found: Any) -> None:
        """Put back what the address had no room for. The views already point into it."""
        scene = replace(self.scene, **found)
        check_training(scene.corpus, scene.settings, scene.method)
        self._scene = scene

    def use_corpus(self, corpus: Corpus) -> None:
        """Train on another text. What came with the last one stays through a small edit."""
        scene = self.scene
        other = self.choices.applied(scene, corpus)
        stated = scene.stated | scene.stated_settings().keys()
        if scene.corpus.example and EXAMPLES[scene.corpus.example].settings != Settings():
            stated = frozenset(vars(scene.settings))
        edited = replace(scene, corpus=corpus, stated=stated)
        is_edit = edited != other and is_small_edit(scene.corpus.text, corpus.text)
        self._take_text(edited if is_edit else other)

    def use_table(self, corpus: Corpus, marker: str, split: Split = "words") -> None:
        """Train on word counts. As in textbooks, the words stand alone unless they show spaces."""
        marker = marker or self.choices.settings.get("end_of_word", "")
        brought = {"split": split, "end_of_word": marker if split == "words" else ""}
        self._take_text(self.choices.applied(self.scene, corpus, **brought))

    def use_example(self, name: str) -> None:
        """Load an example as its link has it. Picking it again forgets what the visitor chose."""
        is_again = name == self.scene.corpus.example
        method = EXAMPLES[name].method or Method(self.scene.method.algorithm)
        self.use_training(Corpus.from_example(name), method)
        self.choices = Choices(course=name) if is_again else replace(self.choices, course=name)

    def use_training(self, corpus: Corpus, method: Method) -> None:
        """Train on a text under its usual settings, whatever the visitor chose before."""
        settings = usual_settings(corpus.example, method.algorithm)
        self._take(self._with_training(Scene(corpus, settings, method)))
        self._views["merges"].forget(Subject.TRAINING)

    def use_conventions(self, theirs: Settings) -> None:
        """Train BPE on the current text as another does. How far to train is no convention."""
        self.use_plain_bpe(**self._unlike(theirs))

    @property
    def lost_conventions(self) -> str | None:
        """The example whose conventions are worth offering again."""
        course = self.choices.course
        if course not in EXAMPLES or self.scene.corpus.example:
            return None
        theirs, is_bpe = EXAMPLES[course].settings, self.scene.method.algorithm == "bpe"
        return course if is_bpe and theirs != Settings() and self._unlike(theirs) else None

    def _unlike(self, usual: Settings) -> dict[str, Any]:
        mine = self.scene.settings_under("bpe")
        theirs = vars(replace(usual, max_merges=mine.max_merges))
        return {name: value for name, value in theirs.items() if value != getattr(mine, name)}

    def change_settings(self, **changes: Any) -> None:
        self._use_method(self.scene.method, changes)

    def use_algorithm(self, algorithm: Algorithm) -> None:
        """Switch to an algorithm. The start and own merges wait for BPE to come back."""
        self._use_method(self.scene.method._replace(algorithm=algorithm), {})

    def use_start(self, start: str, **changes: Any) -> None:
        """Have BPE go on from a finished tokenizer, or with no name start from base symbols."""
        self._use_method(self.scene.method._replace(start=start), changes)
        self.choices.start = start

    def use_plain_bpe(self, **changes: Any) -> None:
        self._use_method(self.scene.method._replace(algorithm="bpe", start=""), changes)
        self.choices.start = ""

    def use_estimate(self, estimate: Estimate) -> None:
        self._use_method(self.scene.method._replace(estimate=estimate), {})
        self.choices.estimate = estimate

    def reset_settings(self) -> None:
        self._take(Choices().applied(self.scene, self.scene.corpus))
        self.choices = Choices(course=self.choices.course)

    def take_pair(self, done: int, pair: Pair) -> None:
        """Merge this pair after `done` merges. Training goes on from there, greedily."""
        earlier = tuple(each for each in self.scene.method.own_merges if each[0] < done)
        run = self.run()
        leaders = run.steps[min(done, run.total)].leaders
        # Taking the winner where one had taken another pair is going back to it.
        is_winner = done in run.own_steps and len(leaders) > 1 and leaders[1][:2] == pair
        self._use_own_merges(earlier if is_winner else checked((*earlier, (done, pair))), done + 1)

    def undo_own_merge(self) -> None:
        if own_merges := self.scene.method.own_merges:
            earlier = self.earlier
            self._use_own_merges(own_merges[:-1], own_merges[-1][0])
            self.earlier = earlier

    def drop_own_merges(self) -> None:
        self._use_own_merges((), self.view(MergesView).step)

    def undo(self) -> None:
        if earlier := self.earlier:
            self._take(self._with_training(earlier.scene))
            self.open_views({"merges": earlier.views["merges"]})
            self.choices = earlier.choices
            self.earlier = None if self.earlier is earlier else self.earlier

    def _use_own_merges(self, own_merges: OwnMerges, step: int) -> None:
        self._take(replace(self.scene, method=self.scene.method._replace(own_merges=own_merges)))
        cast(MergesView, self._views["merges"]).step = step

    def _use_method(self, method: Method, changes: dict[str, Any]) -> None:
        scene = self.scene
        settings = with_changes(scene.settings_under(method.algorithm), **changes)
        stated = frozenset({*scene.stated_settings(), *changes})
        new = replace(scene, settings=settings, method=method, stated=stated)
        self._take(self._without_stale_merges(new))
        self.choices.note(changes)

    def _without_stale_merges(self, new: Scene) -> Scene:
        """Drop the visitor's own merges, unless BPE would still make the ids that they name."""
        if new.bpe_rules() == self.scene.bpe_rules():
            return new
        return replace(new, method=new.method._replace(own_merges=()))

    def _take_text(self, new: Scene) -> None:
        """Take a scene with another corpus. If a link lacked that corpus, open the link on it."""
        is_lacking = bool(self.scene.missing_corpus)
        awaited = self._links() if is_lacking else self.awaited
        link = awaited.get("merges", {})
        if link.get("stored") in (links.storage_key(new.corpus.key), links.UNKNOWN_KEY):
            self._take(self._with_training(replace(links.from_parameters(link), corpus=new.corpus)))
            self.open_views(awaited)
            self.awaited = {}
            return
        self._take(replace(self._without_stale_merges(new), missing_corpus=""))
        if is_lacking:
            self.remark = (
                "This is not the text that the link was made from, so training starts afresh. "
                "If you add that text later, the link's merges and step come back."
            )

    def _links(self) -> dict[str, Parameters]:
        return {page: links.to_parameters(self.scene, view) for page, view in self._views.items()}

    def _with_training(self, other: Scene) -> Scene:
        training = {name: getattr(other, name) for name in TRAINING}
        return replace(self.scene, missing_corpus="", **training)

    def _take(self, new: Scene) -> None:
        """Switch to a scene, or raise and change nothing. Every change comes through here."""
        old = self.scene
        if any(getattr(old, name) != getattr(new, name) for name in TRAINING):
            check_training(new.corpus, new.settings, new.method)
        if (start := new.method.in_effect().start) in MODELS and new.method != old.method:
            open_start(start)
        if old.missing_corpus and not new.missing_corpus:
            self.awaited = self._links()
        elif _loses_work(old, new):
            self.earlier = Earlier(old, replace(self.choices), self.written_views())
        before, after = old.subjects(), new.subjects()
        for view in self._views.values():
            view.forget(*(each for each in Subject if before[each] != after[each]))
        self._scene = new


def _loses_work(old: Scene, new: Scene) -> bool:
    """Tell whether a change drops a text or merges of the visitor's own."""
    is_replaced = old.corpus.key != new.corpus.key and old.corpus.size and not old.corpus.example
    return bool(is_replaced or set(old.method.own_merges) - set(new.method.own_merges))
