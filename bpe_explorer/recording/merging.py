"""Train BPE or WordPiece, or encode with BPE, with a recorder watching."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from heapq import heappop, heappush, nsmallest
from typing import NamedTuple

from bpe.comparison import Measurement, compression_ratio
from bpe.extending import Extender
from bpe.merging.extended import ExtendedBPE
from bpe.merging.model import BPE
from bpe.merging.tape import Tape
from bpe.merging.trainer import Merger, Trainer
from bpe.model import Merge, Occurrences, Pair, Progress
from bpe.notation import Notation
from bpe.settings import Settings
from bpe.text.alphabet import CLOSED, WALL
from bpe.tokenizer import Tokenizer
from bpe.trained_tokenizer import TrainedTokenizer
from bpe.wordpiece.trainer import WordPieceTrainer, wordpiece_settings
from bpe_explorer.recording.recorder import Recorder, WordStats, opening_of, word_stats_of
from bpe_explorer.recording.run import BARS, Leader, Run
from bpe_explorer.server.cache import hold_for_rerun

# In a short text, pairs too rare to merge still fill the bars.
SHORT_TEXT = 2000


def record_training(
    text: str,
    settings: Settings,
    progress: Progress | None = None,
    own_merges: Mapping[int, Pair] = {},
) -> Run:
    """Train BPE and record each step.

    `own_merges` has, by the number of merges before it, a pair to take in the winner's place.
    """
    word_stats = word_stats_of(text, settings)
    trainer = Trainer(word_stats.word_counts, settings)
    run = _record(trainer, settings, word_stats, len(text), progress, own_merges)
    if settings.special_tokens:  # Training leaves them out, and encoding spells them.
        run.measure_by_encoding(text)
    else:
        tokens, distinct = run.steps.tokens[-1], len(set(trainer.tape.right_of) - {WALL, CLOSED})
        size, ratio = run.tokenizer.vocab_size, compression_ratio(run.text_bytes, tokens)
        run.measured = Measurement(run.kind, tokens, size, distinct, ratio, 0, run.round_trip)
    return run


def record_extension(
    load_base: Callable[[], Tokenizer],
    text: str,
    settings: Settings,
    progress: Progress | None = None,
    own_merges: Mapping[int, Pair] = {},
) -> Run:
    """Go on training a tokenizer, from the text as it cuts it, and record each step."""
    base = load_base()
    words = base.words(text, special_tokens=True)
    word_stats = WordStats(Counter(words), opening_of(words), len(text.encode()), True)
    trainer = Extender(base, word_stats.word_counts, settings.max_merges, settings.min_count)
    run = _record(trainer, settings, word_stats, len(text), progress, own_merges)
    run.round_trip &= _spells(text, words, word_stats, trainer.tape, run.tokenizer)
    return replace(run, load=partial(_extended, run.key, load_base, run.merges), base_symbols=None)


@hold_for_rerun
def _extended(key: str, _load_base: Callable[[], Tokenizer], _merges: Sequence[Merge]) -> Notation:
    base = _load_base()
    return Notation(base.with_model(ExtendedBPE(base.bpe, base.vocab_size, _merges)))


def _record(
    trainer: Trainer | Extender,
    settings: Settings,
    word_stats: WordStats,
    characters: int,
    progress: Progress | None,
    own_merges: Mapping[int, Pair],
) -> Run:
    recorder = Recorder(word_stats, trainer.tape, trainer.alphabet)
    taken: list[int] = []

    def choose() -> Pair | None:
        done, leaders = len(trainer.merges), _leaders(trainer, characters < SHORT_TEXT)
        pair = leaders[0][:2] if leaders and leaders[0][2] >= settings.min_count else None
        own = own_merges.get(done)
        if own and own != pair and (count := trainer.count(*own)):
            pair, leaders = own, [(*own, count), *(each for each in leaders if each[:2] != own)]
            taken.append(done)
        if not pair or recorder.would_spell_too_much(pair):
            return None
        recorder.look(leaders)
        return pair

    for done, (merge, closed, _) in enumerate(trainer.run(choose), start=1):
        recorder.merged(merge, closed)
        if progress:
            progress(done, settings.max_merges)
    recorder.look(_leaders(trainer, characters < SHORT_TEXT))
    run = recorder.finish_training("bpe", trainer.tokenizer(), settings)
    run.own_steps = frozenset(done for done in taken if done < run.total)
    return run


def _leaders(trainer: Merger, with_rare: bool) -> list[Leader]:
    leaders = [(left, right, -negated) for negated, _, left, right, _ in trainer.best(BARS + 1)]
    if len(leaders) > BARS or not with_rare:
        return leaders
    allowed = (pair for pair in trainer.tape.pairs() if not trainer.passes_over(*pair[:2]))
    pairs = nsmallest(BARS + 1, allowed, lambda pair: (-pair[3], trainer.break_tie(*pair[:3])))
    return [(left, right, count) for left, right, _, count in pairs]


def record_encoding(
    text: str, tokenizer: Tokenizer, notation: Notation, *, special_tokens: bool = False
) -> Run:
    """Encode with a BPE model and record each step, which fires one rule wherever it is due."""
    model = tokenizer.bpe
    words = tokenizer.words(text, special_tokens)
    word_counts = Counter(words)
    tape = Tape(word_counts, _Symbols(model))  # type: ignore[arg-type]
    word_stats = WordStats(word_counts, opening_of(words), len(text.encode()), True)
    recorder = Recorder(word_stats, tape)
    # The model says which gaps close in which order. Each word waits under its next rule's rank.
    due: dict[int, list[deque[tuple[int, int]]]] = defaultdict(list)
    for word, start in zip(word_counts, tape.word_starts, strict=False):
        if isinstance(word, str) and not model.needs_lookup(word):
            joins = deque((rank, start + gap) for rank, gap in model.steps(word))
            if joins:
                due[joins[0][0]].append(joins)
    fitting = _FittingRules(tape, model)
    while rules := fitting.earliest():
        recorder.look([(*model.merges[rank][:2], tape.count(gaps)) for rank, gaps in rules])
        rank, gaps = rules[0][0], []
        for joins in due.pop(rank):
            while joins and joins[0][0] == rank:
                gaps.append(joins.popleft()[1])
            if joins:
                due[joins[0][0]].append(joins)
        merge = model.merges[rank]
        closed, made = tape.merge(merge.left, merge.right, gaps, merge.id)
        recorder.merged(merge, closed)
        fitting.add(made)
    recorder.look([])
    ending = "no pair of neighbours inside a word has a rule, so these are the tokens."
    run = recorder.finish("encoding", notation, ending)
    run.round_trip &= _spells(text, words, word_stats, tape, tokenizer)
    return run


def _spells(
    text: str, words: list[str | int], word_stats: WordStats, tape: Tape, tokenizer: Tokenizer
) -> bool:
    """Tell whether the tokens on a tape decode to the text that had these words."""
    encoded = dict(zip(word_stats.word_counts, tape.words(), strict=True))
    return tokenizer.decode(token for word in words for token in encoded[word]) == text


class _Symbols(NamedTuple):
    """The model's alphabet. An added token, or a word that only a lookup finds, is one symbol."""

    model: BPE

    def encode(self, word: str | int) -> Sequence[int]:
        if isinstance(word, int):
            return [word]
        model = self.model
        return model.encode_word(word) if model.needs_lookup(word) else model.alphabet.encode(word)


class _FittingRules:
    """The rules whose pairs are on the tape, by rank."""

    def __init__(self, tape: Tape, model: BPE) -> None:
        self._tape, self._model = tape, model
        self._ranks: list[int] = []  # a heap
        self._gaps: dict[int, list[int]] = {}
        self.add(tape.pairs())

    def add(self, pairs: Iterable[Occurrences]) -> None:
        for left, right, gaps, _ in pairs:
            if (rank := self._model.rank(left, right)) is not None:
                if rank not in self._gaps:
                    heappush(self._ranks, rank)
                self._gaps.setdefault(rank, []).extend(gaps)

    def earliest(self) -> list[tuple[int, list[int]]]:
        found: list[tuple[int, list[int]]] = []
        while self._ranks and len(found) < BARS:
            rank = heappop(self._ranks)
            left, right, *_ = self._model.merges[rank]
            if gaps := list(self._tape.remaining(left, right, self._gaps.pop(rank))):
                found.append((rank, gaps))
        for rank, gaps in found:
            heappush(self._ranks, rank)
            self._gaps[rank] = gaps
        return found


def record_wordpiece(text: str, settings: Settings, progress: Progress | None = None) -> Run:
    settings = wordpiece_settings(settings)
    word_stats = word_stats_of(text, settings, knows_word_starts=True)
    trainer = WordPieceTrainer(word_stats.word_counts, settings)
    recorder = Recorder(word_stats, trainer.tape, trainer.alphabet)
    while True:
        best, frequent = trainer.scores.best(BARS + 1), trainer.scores.most_frequent()
        recorder.look([each[:3] for each in best], scored=[*best, frequent] if frequent else ())
        if not best or len(trainer.merges) == settings.max_merges:
            break
        if recorder.would_spell_too_much(best[0][:2]):
            break
        closed = trainer.step() or []
        recorder.merged(trainer.merges[-1], closed)
        if progress:
            progress(len(trainer.merges), settings.max_merges)
    tokenizer = TrainedTokenizer(trainer.model(), settings)
    run = recorder.finish_training("wordpiece", tokenizer, settings)
    run.measure_by_encoding(text)
    return run
