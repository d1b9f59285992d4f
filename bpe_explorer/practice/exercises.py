"""Small corpora that can be worked on paper, generated from a seed."""

import random
from typing import NamedTuple

from bpe.settings import Settings
from bpe.text.alphabet import UNKNOWN
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.recording.merging import record_training
from bpe_explorer.recording.run import Run
from bpe_explorer.server.cache import remember

MERGES = 4
WORDS = 5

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


class Exercise(NamedTuple):
    counts: dict[str, int]
    run: Run
    new_word: str

    @property
    def corpus(self) -> Corpus:
        return Corpus.from_counts(self.counts.items())


@remember
def exercise(seed: str, *, marker: str = "") -> Exercise:
    """Generate an exercise.

    Without a marker no merge is tied. With one, ties may occur, and go to the first pair.
    """
    chance = random.Random(seed)
    settings = Settings("chars", "words", marker, max_merges=MERGES)
    while True:
        *words, new_word = chance.sample(chance.choice(_FAMILIES).split(), WORDS + 1)
        counts = {word: chance.randint(2, 9) for word in words}
        text = Corpus.from_counts(counts.items()).text
        run = record_training(text, settings, key=f"exercise {marker} {text}")
        is_tied = any(each.leaders[0][2] == each.leaders[1][2] for each in run.steps[:-1])
        ids = run.tokenizer.encode(new_word)
        takes_work = UNKNOWN not in ids and 1 < len(ids) <= len(new_word) + bool(marker) - 2
        if len(run.merges) == MERGES and takes_work and (marker or not is_tied):
            return Exercise(counts, run, new_word)
