"""Learning WordPiece: as BPE, but the pair to merge is the one with the highest score,

    pair count / (left count x right count)

so two rare tokens that always meet beat two common ones that often do. Google has not published
its trainer, and this is the account of it that courses give.

>>> words = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
>>> model = WordPieceTrainer(words, wordpiece_settings(None)).finish()
>>> [model.vocabulary[merge.id] for merge in model.merges[:3]]
[b'##gs', b'hu', b'hugs']
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from bpe.merging.tape import Tape
from bpe.merging.ties import TieBreak, tie_break
from bpe.model import Merge, Progress
from bpe.settings import Settings
from bpe.text.alphabet import Alphabet
from bpe.wordpiece.model import PREFIX, UNKNOWN_TOKEN, WordPiece
from bpe.wordpiece.pair_scores import PairScores

_PREFIX, _UNKNOWN = PREFIX.encode(), UNKNOWN_TOKEN.encode()


def wordpiece_settings(settings: Settings | None) -> Settings:
    """Return WordPiece's settings, by default the course's.

    `##` takes the place of a marker, and `[UNK]` is there already.
    """
    settings = settings or Settings(base="chars", split="bert", min_count=1)
    special_tokens = tuple(each for each in settings.special_tokens if each != UNKNOWN_TOKEN)
    return replace(settings, end_of_word="", joined_marker=False, special_tokens=special_tokens)


class WordPieceAlphabet(Alphabet):
    """The symbols that begin a word, those that stand inside one, and last `[UNK]`."""

    def __init__(self, words: Collection[str], settings: Settings) -> None:
        if settings.base == "bytes":
            starting = inside = Alphabet.for_words(words, settings)
        else:
            starting = Alphabet.for_words((word[0] for word in words), settings)
            inside = Alphabet.for_words((word[1:] for word in words), settings)
        super().__init__(starting.units)
        self._inside = inside
        # The last is for a character that `inside` does not know, and so gives as -1.
        self._inside_ids = list(range(len(starting), len(starting) + len(inside) + 1))
        self.unknown_id = self._inside_ids[-1]
        self.spellings += [*(_PREFIX + each for each in inside.spellings), _UNKNOWN]

    def encode(self, word: str) -> list[int]:
        first = super().encode(word[0])[0]
        rest = map(self._inside_ids.__getitem__, self._inside.encode(word)[1:])
        return [first if first >= 0 else self.unknown_id, *rest]


class WordPieceTrainer:
    """Training one merge at a time, for callers who want to look in between."""

    def __init__(self, word_counts: Mapping[str, int], settings: Settings) -> None:
        self.settings = settings
        self.alphabet = WordPieceAlphabet(word_counts, settings)
        self.vocabulary = list(self.alphabet.spellings)
        self.tape = Tape(word_counts, self.alphabet)
        self.merges: list[Merge] = []
        self.scores = PairScores(self.tape, self._tie_break(), settings.min_count)
        for pair in self.tape.pairs(settings.min_count):
            self._enter(*pair)

    def finish(self, progress: Progress | None = None) -> WordPiece:
        while self.step():
            if progress:
                progress(len(self.merges), self.settings.max_merges)
        return self.model()

    def step(self) -> Sequence[int] | None:
        """Learn one merge. Returns the gaps closed, or None at the end."""
        if len(self.merges) >= self.settings.max_merges or not (leaders := self.scores.best(1)):
            return None
        left, right, count, _, _ = leaders[0]
        token = len(self.vocabulary)
        self.merges.append(Merge(left, right, token, count))
        self.vocabulary.append(self._joined(left, right))
        closed, made = self.tape.merge(left, right, self.scores.gaps(left, right), token)
        self.scores.lose(left, right, count)
        for before, after, _, lost in made:
            # Each new pair replaces an old one: `x lo` was `x l`, and `lo w` was `o w`.
            old = right if before == token else before, left if after == token else after
            self.scores.lose(*old, lost)
        self.scores.join(left, right, token, self.tape.count(closed))
        for pair in made:
            self._enter(*pair)
        return closed

    def model(self) -> WordPiece:
        unknown_id, vocabulary = self.alphabet.unknown_id, list(self.vocabulary)
        return WordPiece(
            vocabulary, unknown_id, longest_word=None, merges=self.merges, marks_are_text=True
        )

    def _joined(self, left: int, right: int) -> bytes:
        return self.vocabulary[left] + self.vocabulary[right].removeprefix(_PREFIX)

    def _enter(self, left: int, right: int, gaps: Sequence[int], count: int) -> None:
        """Start to score a pair.

        A typed `##` or `[UNK]` stays in pieces: joined, it would pass for another token.
        """
        joined, begins_word = self._joined(left, right), self.vocabulary[left][:2] != _PREFIX
        if not (begins_word and (joined.startswith(_PREFIX) or joined == _UNKNOWN)):
            self.scores.enter(left, right, gaps, count)

    def _tie_break(self) -> TieBreak:
        if self.settings.ties not in ("greatest", "smallest"):
            return tie_break(self.settings.ties, self.tape, self.alphabet)
        order = _Descending if self.settings.ties == "greatest" else tuple
        vocabulary = self.vocabulary  # tokens compare as they are written, with their `##`
        return lambda left, right, gaps: order((vocabulary[left], vocabulary[right]))


class _Descending(tuple[bytes, ...]):
    __slots__ = ()
    __lt__ = tuple.__gt__
