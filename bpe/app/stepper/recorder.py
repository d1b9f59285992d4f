"""Notes on a tape while its owner merges, from which a run is made."""

import secrets
from array import array
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from bpe.alphabet import CLOSED, WALL
from bpe.app.server import limits
from bpe.app.stepper.census import Census
from bpe.app.stepper.history import History
from bpe.app.stepper.notation import Lexicon
from bpe.app.stepper.run import Kind, Leader, Run, Step
from bpe.app.stepper.wording import counted, times
from bpe.model import Merge, Pair
from bpe.scoreboard import Scored
from bpe.subword import SubwordTokenizer, TrainedTokenizer
from bpe.tape import Tape

Subword = TypeVar("Subword", bound=SubwordTokenizer)
Trained = TypeVar("Trained", bound=TrainedTokenizer)


class Recorder:
    def __init__(self, census: Census, tape: Tape, spellings: Sequence[bytes] = ()) -> None:
        """`spellings` are the base symbols', if training is to be kept within the app's limit."""
        self._census, self._tape = census, tape
        self._symbols = np.array(tape.right_of, np.int32)
        self._closed_at = array("i", [0]) * len(tape.right_of)
        self._tokens = sum(tape.weight) - census.word_counts.total()  # less the walls
        self._merges: list[Merge] = []
        self._steps: list[Step] = []
        self._sizes = list(map(len, spellings))
        self._spelled = sum(self._sizes)

    def would_spell_too_much(self, pair: Pair) -> bool:
        """Ask once before each merge of a training."""
        self._sizes.append(self._sizes[pair[0]] + self._sizes[pair[1]])
        self._spelled += self._sizes[-1]
        return self._spelled > limits.SPELLED_BYTES

    def look(self, leaders: Sequence[Leader], scored: Sequence[Scored] = ()) -> None:
        """Before each merge, and after the last."""
        self._steps.append(Step(self._tokens, pack(leaders), pack(scored) if scored else None))

    def merged(self, merge: Merge, closed: Sequence[int]) -> None:
        self._merges.append(merge)
        self._tokens -= self._tape.count(closed)
        step = len(self._merges)
        for gap in closed:
            self._closed_at[gap] = step

    def finish_training(self, kind: Kind, tokenizer: Trained, key: str) -> Run[Trained]:
        settings, leaders = tokenizer.settings, self._steps[-1].leaders
        if self._spelled > limits.SPELLED_BYTES:
            ending = limits.SPELLING_STOP
        elif leaders and leaders[0][2] >= settings.min_count:
            ending = f"it has made the {counted(settings.max_merges, 'merge')} asked for."
        elif all(len(word) < 2 for word in self._tape.words()):
            ending = "no pair is left. Every word is a single token, and merges never cross words."
        else:
            ending = (
                f"no pair occurs {times(settings.min_count)} or more, "
                "the minimum count for a merge."
            )
        return self.finish(kind, tokenizer, Lexicon(tokenizer), ending, key)

    def finish(
        self, kind: Kind, tokenizer: Subword, lexicon: Lexicon, ending: str, key: str
    ) -> Run[Subword]:
        census, tape, closed_at = self._census, self._tape, np.frombuffer(self._closed_at, np.int32)
        frequencies = list(census.word_counts.values())
        history = History(self._symbols, tape.word_starts, frequencies, self._merges, closed_at)
        unknown = tape.count(np.flatnonzero(self._symbols == tokenizer.unknown_id).tolist())
        return Run(
            key=key or secrets.token_hex(16),
            kind=kind,
            tokenizer=tokenizer,
            lexicon=lexicon,
            merges=self._merges,
            steps=self._steps,
            history=history,
            opening=census.opening,
            text_bytes=census.text_bytes,
            round_trip=census.round_trip and not unknown,
            unknown=unknown,
            distinct_tokens=len(set(tape.right_of) - {WALL, CLOSED}),
            ending=ending,
        )


def pack(rows: Sequence[tuple[int, ...]]) -> "array[int]":
    return array("i", sum(rows, ()))
