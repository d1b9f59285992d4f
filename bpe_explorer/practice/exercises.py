"""Small corpora that can be worked on paper, generated from a seed."""

import random
import re
from collections import Counter
from typing import NamedTuple

from bpe.settings import Settings
from bpe.training import train
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.recording.merging import record_training
from bpe_explorer.recording.run import Run
from bpe_explorer.server.cache import remember

MERGES = 4
WORDS = 5
MARKER = "_"
SHEET_PARTS = (1, 2)  # the numbers of a worksheet's exercises

# Words of a family share letters, so their pairs compete.
_FAMILIES = [
    "cat cats hat hats chat that can cans tan hand",
    "ring sing king rings sink rink grin inks sign skin",
    "rain train brain trail rail bait barn tail art bran",
    "star start art tart cart cars scar cast rats carts",
    "ten tent sent nest test net nets set rent rest",
    "light night sight sigh high thin hint list slight this",
    "play plan lay clay clap lap pan pay clan nap",
    "heat eat seat sea tea team steam meat east hats",
    "bell tell belt best let bet sell bells test lets",
    "cool tool loot cot lot colt too tools stool cost",
]


class Task(NamedTuple):
    """What a drill works on."""

    run: Run
    corpus: Corpus
    new_word: str = ""  # a generated exercise has one to encode

    @property
    def counts(self) -> Counter[str]:
        return Counter(self.corpus.text.split())


class OnSheet(NamedTuple):
    """The place of an exercise on a worksheet."""

    sheet: int
    part: int

    @property
    def name(self) -> str:
        """What a link calls it."""
        return f"sheet-{self.sheet}-{self.part}"

    @classmethod
    def named(cls, name: str) -> "OnSheet | None":
        found = re.fullmatch(r"sheet-(\d{1,9})-([12])", name)
        return cls(int(found[1]), int(found[2])) if found else None

    def exercise(self) -> Task:
        return exercise(self.name)


@remember
def exercise(name: str) -> Task:
    """Generate the exercise that a link names, by its place on a worksheet or by its seed.

    The second on a sheet has an end-of-word marker, and may have ties, which go to the first pair.
    In any other, no merge is tied.
    """
    seed, marker = name, ""
    if place := OnSheet.named(name):
        seed, marker = (f"{place.sheet}", "") if place.part == 1 else (f"{place.sheet}b", MARKER)
    chance = random.Random(seed)
    settings = Settings("chars", "words", marker, max_merges=MERGES)
    while True:
        *words, new_word = chance.sample(chance.choice(_FAMILIES).split(), WORDS + 1)
        counts = {word: chance.randint(2, 9) for word in words}
        if not _takes_work(new_word, counts, settings):
            continue
        corpus = Corpus.from_counts(counts.items())
        run = record_training(corpus.text, settings)
        run.key = f"exercise {marker} {corpus.text}"
        is_tied = any(each.leaders[0][2] == each.leaders[1][2] for each in run.steps[:-1])
        if len(run.merges) == MERGES and (marker or not is_tied):
            return Task(run, corpus, new_word)


def _takes_work(word: str, counts: dict[str, int], settings: Settings) -> bool:
    """Tell whether the corpus has a word's letters, and two merges apply that leave it in parts."""
    if not set(word) <= set("".join(counts)):
        return False
    tokens = train(counts, settings).encode(word)
    return 1 < len(tokens) <= len(word) + bool(settings.end_of_word) - 2
