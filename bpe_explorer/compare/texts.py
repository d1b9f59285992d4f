"""The texts that Compare measures on."""

from typing import NamedTuple

import regex

from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.scene import Scene
from bpe_explorer.server.cache import remember

HELD_OUT_SHARE = 0.2


class Texts(NamedTuple):
    training: Corpus
    measured: Corpus
    name: str  # of the measured text, for charts and downloads
    beside: Corpus | None = None  # new text, where the measured one was trained on
    note: str = ""


@remember
def hold_out(corpus: Corpus) -> tuple[Corpus, Corpus]:
    """Cut a corpus into a part to train on and an end to measure on, between words if possible.

    >>> [part.text for part in hold_out(Corpus("low lower lowest slower slowest"))]
    ['low lower lowest slower', ' slowest']
    """
    text = corpus.text
    cut = int(len(text) * (1 - HELD_OUT_SHARE))
    space = regex.compile(r"(?r)\s").search(text, cut // 2, cut + 1)
    cut = space.start() if space else cut
    return Corpus(text[:cut]), Corpus(text[cut:])


def new_text(scene: Scene) -> str:
    """Return the visitor's new text, which Encode shares, or else one that suits the corpus."""
    if scene.text is not None:
        return scene.text
    return scene.corpus.trial_text


def held_out_texts(corpus: Corpus) -> Texts:
    training, held_out = hold_out(corpus)
    note = (
        f"The first {training.size:,} bytes are used for training, and the last "
        f"{held_out.size:,} are held out for measuring."
    )
    return Texts(training, held_out, f"{corpus.name}, held-out text", note=note)
