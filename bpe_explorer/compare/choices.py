"""What a visitor chose on Compare, beside what its links hold."""

from dataclasses import dataclass

from bpe.settings import Settings
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.links import Scene
from bpe_explorer.corpus.method import Method


@dataclass
class Pin:
    """How a run was trained. It is trained again on whatever the corpus then is."""

    settings: Settings
    method: Method
    own_merges_for: str = ""  # the key of a corpus

    @classmethod
    def of(cls, scene: Scene) -> "Pin":
        method = scene.method.in_effect()
        return cls(scene.settings, method, scene.corpus.key if method.own_merges else "")

    def method_on(self, corpus: Corpus) -> Method:
        """Own merges name ids, which mean nothing in another corpus."""
        is_theirs = corpus.key == self.own_merges_for
        return self.method if is_theirs else self.method._replace(own_merges=())


@dataclass
class CompareChoices:
    passage: int = 1
    d_model: int = 768
    pin: Pin | None = None
