"""A record of training or encoding, with all that the stepper shows at each step."""

from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from bpe.alphabet import UNKNOWN, Alphabet
from bpe.app.stepper.notation import Lexicon
from bpe.app.stepper.sheet import NEVER, Sheet, lay_out
from bpe.app.stepper.wording import counted
from bpe.comparison import Measurement, compression_ratio
from bpe.settings import Ties
from bpe.tape import CLOSED, WALL, Tape
from bpe.tokenizer import BPETokenizer, Merge

BARS = 8
NAMED_SOURCES = 5
TEXT_WINDOW = 3000  # base symbols
WORDS_WINDOW = 1200

Leader = tuple[int, int, int]  # left, right, count


class Step(NamedTuple):
    """The text before a merge. Numbers are packed, since a run has up to 50,000 of these."""

    tokens: int
    packed_leaders: "array[int]"
    sources: tuple[tuple[str, int], ...] = ()  # the words that add most to the winner's count
    other_sources: int = 0
    packed_rivals: "array[int] | None" = None

    @property
    def leaders(self) -> list[Leader]:
        """The best pairs: one more than there are bars, if as many."""
        packed = self.packed_leaders
        return list(zip(packed[::3], packed[1::3], packed[2::3], strict=True))

    @property
    def rivals(self) -> list[tuple[int, int]]:
        """In a tie, the pair that each other rule would pick."""
        packed = self.packed_rivals or ()
        return list(zip(packed[::2], packed[1::2], strict=True))


@dataclass
class Walk:
    tokenizer: BPETokenizer
    lexicon: Lexicon
    merges: Sequence[Merge]  # as they happened
    steps: list[Step]  # one more than merges
    sheets: dict[str, Sheet]
    text_bytes: int
    round_trip: bool
    unknown: int
    distinct_tokens: int
    ending: str
    is_training: bool
    # For each other tie rule, in words, where its list parts from this one.
    partings: dict[Ties, str] = field(default_factory=dict)

    def measurement(self) -> Measurement:
        """What `measure` would find for the walk's own text, without encoding it again."""
        tokens = self.steps[-1].tokens
        return Measurement(
            tokenizer="bpe",
            tokens=tokens,
            vocab_size=self.tokenizer.vocab_size,
            distinct_tokens=self.distinct_tokens,
            compression_ratio=compression_ratio(self.text_bytes, tokens),
            unknown=self.unknown,
            round_trip=self.round_trip,
        )


@dataclass(frozen=True)
class Run:
    """A walk, under a key that stands for all that went into it."""

    key: str
    walk: Walk = field(compare=False)


class Recorder:
    """Takes notes on a tape while its owner merges."""

    def __init__(
        self, words: list[str], word_counts: Counter[str], tape: Tape, alphabet: Alphabet
    ) -> None:
        self._tape = tape
        self._alphabet = alphabet
        self._word_counts = word_counts
        self._distinct = list(word_counts)
        self._opening = words[:TEXT_WINDOW]
        self._rejoined = ("" if alphabet.marker_id is None else " ").join(words)
        self._closed_at = array("i", [NEVER]) * len(tape.right_of)
        self._symbols = self._tokens = sum(tape.weight) - len(words)  # less the walls
        self._merges: list[Merge] = []
        self._steps: list[Step] = []

    def before_merge(
        self, leaders: list[Leader], gaps: Iterable[int], rivals: Sequence[tuple[int, int]] = ()
    ) -> None:
        """`gaps` once held the winner."""
        starts, weight = self._tape.word_starts, self._tape.weight
        shares: dict[int, int] = {}
        if len(self._distinct) == 1:
            shares[0] = leaders[0][2]
        else:
            for gap in self._tape.remaining(*leaders[0][:2], gaps):
                word = bisect_right(starts, gap) - 1
                shares[word] = shares.get(word, 0) + weight[gap]
        named = sorted(shares, key=shares.__getitem__, reverse=True)
        if len(named) > NAMED_SOURCES:
            del named[NAMED_SOURCES - 1 :]  # the rest are summed in the last place
        sources = tuple([(self._distinct[word], shares[word]) for word in named])
        others = len(shares) - len(named)
        self._steps.append(Step(self._tokens, _pack(leaders), sources, others, _pack(rivals)))

    def after_merge(self, merge: Merge, closed: list[int]) -> None:
        self._merges.append(merge)
        self._tokens -= self._tape.count(closed)
        step = len(self._merges)
        for gap in closed:
            self._closed_at[gap] = step

    def finish(
        self,
        text: str,
        leaders: list[Leader],
        tokenizer: BPETokenizer,
        ending: str,
        *,
        is_training: bool,
        lexicon: Lexicon | None = None,
    ) -> Walk:
        lexicon = lexicon or Lexicon(tokenizer)
        tape = self._tape
        unknown = 0
        if UNKNOWN in tape.right_of:
            unknown = tape.count([gap for gap, each in enumerate(tape.right_of) if each == UNKNOWN])
        return Walk(
            tokenizer=tokenizer,
            lexicon=lexicon,
            merges=self._merges,
            steps=[*self._steps, Step(self._tokens, _pack(leaders))],
            sheets=self._sheets(lexicon),
            text_bytes=len(text.encode()),
            round_trip=not unknown and self._rejoined == text,
            unknown=unknown,
            distinct_tokens=len(set(tape.right_of) - {WALL, CLOSED}),
            ending=ending,
            is_training=is_training,
        )

    def _sheets(self, lexicon: Lexicon) -> dict[str, Sheet]:
        start_of = dict(zip(self._distinct, self._tape.word_starts, strict=False))
        text = self._window(self._opening, TEXT_WINDOW, start_of, lexicon, word_a_line=False)
        shown = len(text["symbols"])
        if shown < self._symbols:
            text["note"] = f"On screen: the first {shown:,} of {self._symbols:,} base symbols."
        frequent = dict(self._word_counts.most_common(WORDS_WINDOW))
        words = self._window(frequent, WORDS_WINDOW, start_of, lexicon, word_a_line=True)
        for line, count in zip(words["lines"], frequent.values(), strict=False):
            line["tag"] = f"× {count:,}"
        if len(words["lines"]) < len(self._distinct):
            distinct = counted(len(self._distinct), "distinct word")
            words["note"] = f"On screen: the {len(words['lines']):,} most frequent of {distinct}."
        elif words["is_cut"]:
            words["note"] = f"On screen: the first {len(words['symbols']):,} base symbols."
        return {"text": text, "words": words}

    def _window(
        self,
        words: Iterable[str],
        room: int,
        start_of: dict[str, int],
        lexicon: Lexicon,
        word_a_line: bool,
    ) -> Sheet:
        """As many words as there is room for. Only a very long word is cut."""
        shown, closings = [], []
        beyond: Sequence[int] = ()
        for word in words:
            if room <= 0:
                break
            symbols = self._alphabet.encode(word)
            first_gap = start_of[word] + 1
            gaps = self._closed_at[first_gap : first_gap + len(symbols) - 1]
            if len(symbols) > room + 100:
                head = word[:room]
                if isinstance(self._alphabet.units, bytes):
                    head = head.encode()[: max(room, 4)].decode(errors="ignore")
                size = len(self._alphabet.encode(head)) - (self._alphabet.marker_id is not None)
                symbols, gaps, beyond, room = symbols[:size], gaps[: size - 1], gaps[size - 1 :], 0
            shown.append(symbols)
            closings.append(gaps)
            room -= len(symbols)
        sheet = lay_out(shown, lexicon, closings=closings, word_a_line=word_a_line)
        return sheet | {"is_cut": bool(beyond), "beyond": _growth_beyond(beyond)}


def _pack(rows: Sequence[tuple[int, ...]]) -> "array[int]":
    return array("i", sum(rows, ()))


def _growth_beyond(closings: Sequence[int]) -> list[int]:
    """The steps at which the last token on screen grows into the part that is cut off."""
    reach = closings.index(NEVER) if NEVER in closings else len(closings)
    return sorted(set(accumulate(closings[:reach], max)))
