"""The texts that Compare measures on."""

from typing import NamedTuple

import regex

from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.scene import Scene
from bpe_explorer.server.cache import remember
from bpe_explorer.server.scheduling import turn_for

HELD_OUT_SHARE = 0.2
LONGEST_MEAN_WORD = 16  # characters. Thai has spaces, but only between its phrases.


class Texts(NamedTuple):
    training: Corpus
    measured: Corpus
    name: str  # of the measured text, for charts and downloads
    is_seen: bool = False  # whether training saw the measured text
    beside: Corpus | None = None  # new text, where the measured one is the corpus
    note: str = ""


@remember
def word_count(text: Corpus) -> int | None:
    """Count the words of a text, unless it is written without spaces between them.

    >>> word_count(Corpus("low lower")), word_count(Corpus("吾輩は猫である。\\n名前はまだ無い。"))
    (2, None)
    """
    with turn_for(text.size):
        whole = text.text.strip()
        words = whole.split()
    has_spaces = 2 * whole.count(" ") >= len(words) > 1
    are_short = sum(map(len, words)) <= LONGEST_MEAN_WORD * len(words)
    return len(words) if has_spaces and are_short else None


def trial_sentence(corpus: Corpus) -> Corpus:
    return Corpus(corpus.trial_text, "A new sentence")


def new_text(scene: Scene) -> Corpus:
    """Return the visitor's text to encode, or else a sentence that suits the corpus."""
    if scene.text is None:
        return trial_sentence(scene.corpus)
    return Corpus(scene.text, "Your text to encode")


def training_texts(corpus: Corpus) -> Texts:
    """Measure on the corpus. The sentence beside it is ours, so Encode cannot change who wins."""
    return Texts(corpus, corpus, f"{corpus.name}, training text", True, trial_sentence(corpus))


def new_texts(corpus: Corpus, new: Corpus) -> Texts:
    return Texts(corpus, new, new.name, _holds(corpus, new))


@remember
def _holds(corpus: Corpus, part: Corpus) -> bool:
    return part.text in corpus.text


@remember
def held_out_texts(corpus: Corpus) -> Texts:
    """Cut a corpus into a part to train on and an end to measure on, between words if possible.

    >>> [part.text for part in held_out_texts(Corpus("low lower lowest slower slowest"))[:2]]
    ['low lower lowest slower', ' slowest']
    """
    text = corpus.text
    cut = int(len(text) * (1 - HELD_OUT_SHARE))
    space = regex.compile(r"(?r)\s").search(text, cut // 2, cut + 1)
    cut = space.start() if space else cut
    training, held_out = Corpus(text[:cut]), Corpus(text[cut:])
    note = (
        f"The first {training.size:,} bytes are used for training, and the last "
        f"{held_out.size:,} are held out for measuring."
    )
    return Texts(training, held_out, f"{corpus.name}, held-out text", note=note)
