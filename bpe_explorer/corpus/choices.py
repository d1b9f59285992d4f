"""Which settings a text is trained under: those that came with it, or those the visitor chose."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile
from operator import eq
from typing import Any

from bpe.settings import Settings, with_changes
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.method import Estimate, Method, settings_for
from bpe_explorer.corpus.scene import Scene


@dataclass
class Choices:
    """What the visitor chose. It waits while an example is shown, and holds for their next text."""

    settings: dict[str, Any] = field(default_factory=dict)
    start: str = ""
    estimate: Estimate = "em"
    course: str | None = None  # the example whose conventions left with its text

    def note(self, changes: dict[str, Any]) -> None:
        """Add chosen settings. One that they override, as a split does a marker, is dropped."""
        before = with_changes(Settings(), **self.settings)
        was, now = vars(before), vars(with_changes(before, **changes))
        earlier = {name: was[name] for name in self.settings if now[name] == was[name]}
        self.settings = earlier | changes

    def applied(self, scene: Scene, corpus: Corpus, **brought: Any) -> Scene:
        """Return the scene on another text, with these choices and the settings that it brought."""
        algorithm = scene.method.algorithm
        chosen = with_changes(settings_for(algorithm), **self.settings)
        return replace(
            scene,
            corpus=corpus,
            settings=with_changes(chosen, **brought),
            method=Method(algorithm, self.estimate, start=self.start),
            stated=frozenset({*self.settings, *brought}),
        )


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
