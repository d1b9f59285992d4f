"""Notes on a tape while its owner merges, from which a run is made."""

from array import array
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from bpe.merging.tape import Tape
from bpe.merging.vocabulary import SpelledSize
from bpe.model import Merge, Pair
from bpe.notation import Notation
from bpe.settings import Settings
from bpe.text.alphabet import Alphabet, StartingSymbols
from bpe.text.split import cut_at, words_in_pieces
from bpe.tokenizer import Tokenizer
from bpe.wordpiece.pair_scores import Scored
from bpe_explorer.recording.history import History
from bpe_explorer.recording.run import Kind, Leader, Run, Steps, Trained
from bpe_explorer.server import limits
from bpe_explorer.tokens.wording import counted, times

OPENING_WORDS = 3000


class WordStats(NamedTuple):
    word_counts: Counter[Any]  # in an encoding, an added token's id stands for a word
    opening: Sequence[int]
    text_bytes: int  # without special tokens, for which training counts no tokens either
    round_trip: bool  # whether the words still make the text


def word_stats_of(text: str, settings: Settings, *, knows_word_starts: bool = False) -> WordStats:
    """Count a text's words.

    A model that `knows_word_starts` puts a space between words that lost theirs.
    """
    restores_spaces = settings.end_of_word or (knows_word_starts and settings.drops_whitespace)
    between = " " if restores_spaces else ""
    counts: Counter[str] = Counter()
    first_words: list[str] = []
    rejoined = []
    for words in filter(None, words_in_pieces(text, settings)):
        counts.update(words)
        first_words += words[: OPENING_WORDS - len(first_words)]
        rejoined.append(between.join(words))
    plain = "".join(cut_at(settings.special_tokens, text)[::2])
    return WordStats(
        counts, opening_of(first_words), len(plain.encode()), between.join(rejoined) == plain
    )


def opening_of(words: Sequence[str | int]) -> Sequence[int]:
    """Return the first words of a text, numbered by first appearance as on the tape."""
    numbers: dict[str | int, int] = {}
    return array("H", [numbers.setdefault(word, len(numbers)) for word in words[:OPENING_WORDS]])


class Recorder:
    def __init__(
        self, word_stats: WordStats, tape: Tape, alphabet: StartingSymbols | None = None
    ) -> None:
        """Start watching a tape. With an `alphabet`, stop at the app's limit on size."""
        self._word_stats, self._tape, self._alphabet = word_stats, tape, alphabet
        self._symbols = np.array(tape.right_of, np.int32)
        self._closed_at = array("i", [0]) * len(tape.right_of)
        self._tokens = sum(tape.weight) - word_stats.word_counts.total()  # less the walls
        self._merges: list[Merge] = []
        self._steps = Steps()
        self._spelled = SpelledSize(alphabet or Alphabet(""))

    def would_spell_too_much(self, pair: Pair) -> bool:
        """Say whether a merge would pass the limit. Ask once before each merge."""
        return self._spelled.add(*pair) > limits.SPELLED_BYTES

    def look(self, leaders: Sequence[Leader], scored: Sequence[Scored] = ()) -> None:
        """Record the leading pairs. This is called before each merge, and after the last."""
        self._steps.append(self._tokens, leaders, scored)

    def merged(self, merge: Merge, closed: Sequence[int]) -> None:
        self._merges.append(merge)
        self._tokens -= self._tape.count(closed)
        step = len(self._merges)
        for gap in closed:
            self._closed_at[gap] = step

    def finish_training(self, kind: Kind, tokenizer: Tokenizer, settings: Settings) -> Run:
        leaders = self._steps[-1].leaders
        if self._spelled.total > limits.SPELLED_BYTES:
            ending = limits.SPELLING_STOP
        elif leaders and leaders[0][2] >= settings.min_count:
            ending = f"it has made the {counted(settings.max_merges, 'merge')} asked for."
        elif all(len(word) < 2 for word in self._tape.words()):
            ending = "no pair is left. Every word is a single token, and merges never cross words."
        else:
            is_split = settings.pattern or settings.split != "none"
            ending = f"no pair occurs {times(settings.min_count)} any more."
            ending += " Pairs across two words do not count." if is_split else ""
        run = self.finish(kind, Notation(tokenizer), ending)
        run.settings = settings
        return run

    def finish(self, kind: Kind, notation: Notation, ending: str) -> Run:
        word_stats, tape, tokenizer = self._word_stats, self._tape, notation.tokenizer
        closed_at = np.frombuffer(self._closed_at, np.int32)
        frequencies = list(word_stats.word_counts.values())
        history = History(self._symbols, tape.word_starts, frequencies, self._merges, closed_at)
        unknown = tape.count(np.flatnonzero(self._symbols == tokenizer.unknown_id).tolist())
        return Run(
            kind=kind,
            load=Trained(notation),
            merges=self._merges,
            steps=self._steps,
            history=history,
            opening=word_stats.opening,
            text_bytes=word_stats.text_bytes,
            round_trip=word_stats.round_trip and not unknown,
            unknown=unknown,
            ending=ending,
            base_symbols=self._alphabet,
        )
