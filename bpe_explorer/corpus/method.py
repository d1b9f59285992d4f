"""How a corpus is trained, beside its settings: the algorithm, its start, and own merges."""

import re
from dataclasses import replace
from typing import Literal, NamedTuple

from bpe.errors import InputError
from bpe.model import Pair
from bpe.settings import Settings
from bpe.unigram.trainer import unigram_settings
from bpe.wordpiece.trainer import wordpiece_settings
from bpe_explorer.recording.run import Algorithm
from bpe_explorer.server.published import OFFERS

Estimate = Literal["em", "counts"]  # of Unigram's probabilities
OwnMerges = tuple[tuple[int, Pair], ...]  # each with the number of merges before it, in order

MOST_OWN_MERGES = 50  # which still fit in a link
SUPERBPE = "superbpe"
# The listed models that can be extended, with their labels. Phi-3's BPE is not byte-level.
MODELS = {
    name: label
    for name, (label, algorithm, _) in OFFERS.items()
    if algorithm == "BPE" and label != "Phi-3"
}


class Method(NamedTuple):
    algorithm: Algorithm = "bpe"
    estimate: Estimate = "em"
    own_merges: OwnMerges = ()
    start: str = ""  # one of MODELS or SUPERBPE, if BPE goes on from a finished tokenizer

    def in_effect(self) -> "Method":
        """Return this method without the parts that its algorithm does not use."""
        return Method(
            self.algorithm,
            self.estimate if self.algorithm == "unigram" else "em",
            self.own_merges if self.algorithm == "bpe" else (),
            self.start if self.algorithm == "bpe" else "",
        )

    def used(self, settings: Settings) -> Settings:
        """Return the settings that count. Under a start, those say only when to stop."""
        if not self.in_effect().start:
            return settings
        return Settings(min_count=settings.min_count, max_merges=settings.max_merges)


class Pin(NamedTuple):
    """How a pinned run was trained. It is trained again on whatever the corpus then is."""

    settings: Settings
    method: Method


def settings_for(algorithm: Algorithm, settings: Settings | None = None) -> Settings:
    """Return an algorithm's defaults, or what it makes of these settings."""
    if algorithm == "bpe":
        return settings or Settings()
    return wordpiece_settings(settings) if algorithm == "wordpiece" else unigram_settings(settings)


def without_stops(settings: Settings) -> Settings:
    """Leave out where training stops, which is no convention and changes no merge before that."""
    return replace(settings, max_merges=0, min_count=1)


def write_own_merges(own_merges: OwnMerges) -> str:
    """Write a visitor's own merges for a link.

    >>> write_own_merges(((0, (97, 98)), (4, (256, 97))))
    '1.97.98_5.256.97'
    """
    return "_".join(f"{done + 1}.{left}.{right}" for done, (left, right) in own_merges)


def read_own_merges(written: str) -> OwnMerges:
    by_step = {}
    for each in written.split("_") if written else ():
        if not re.fullmatch(r"[1-9]\d{0,5}\.\d{1,7}\.\d{1,7}", each, re.ASCII):
            raise InputError(f"own must list merges as number.left.right, not {each!r:.40}.")
        number, left, right = map(int, each.split("."))
        by_step[number - 1] = left, right
    return checked(tuple(sorted(by_step.items())))


def checked(own_merges: OwnMerges) -> OwnMerges:
    if len(own_merges) > MOST_OWN_MERGES:
        raise InputError(f"The app takes up to {MOST_OWN_MERGES} merges of your own.")
    return own_merges
