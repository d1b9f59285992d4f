"""Train Unigram, and keep of each round what the stepper shows."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

import numpy as np

from bpe.merging.tape import Tape
from bpe.model import Progress
from bpe.notation import Notation
from bpe.settings import Settings
from bpe.trained_tokenizer import TrainedTokenizer
from bpe.unigram.model import Unigram
from bpe.unigram.rounds import Cost, Round
from bpe.unigram.trainer import UnigramTrainer, unigram_settings
from bpe_explorer.recording.evidence import PLACES
from bpe_explorer.recording.history import TEXT_WINDOW, History
from bpe_explorer.recording.pruning import Candidate, Change, Pruning, Term
from bpe_explorer.recording.recorder import word_stats_of
from bpe_explorer.recording.run import BARS, Run, Steps, Trained
from bpe_explorer.tokens.wording import counted

GOING_BARS = 5
NAMED_TOKENS = 6
NAMED_WORDS = 5
LONGEST_CUT = 3200  # characters: more of a word than any layout shows

Changes = list[tuple[int, int, int, int]]  # step, start, end, token


def record_unigram(
    text: str, settings: Settings, progress: Progress | None = None, *, simplified: bool = False
) -> Run:
    settings = unigram_settings(settings)
    word_counts, opening, text_bytes, round_trip = word_stats_of(text, settings)
    trainer = UnigramTrainer(word_counts, settings, simplified=simplified)
    history = CutHistory(Tape(word_counts, trainer.alphabet), list(word_counts.values()))
    distinct = list(word_counts)
    shown = {*history.fitting(opening, TEXT_WINDOW), *history.frequent_words()}
    on_screen = {number: distinct[number][:LONGEST_CUT] for number in shown}
    # Stretches of a long word are no terms of a sum that anyone could check.
    frequent = [] if trainer.has_long_words else word_counts.most_common(NAMED_WORDS)
    prunings, steps, cuts, models = [], Steps(), [], []
    for done, round_ in enumerate(trainer.rounds(), start=1):
        prunings.append(_pruning(trainer, round_, frequent))
        steps.append(round_.tokens)
        cuts.append({number: trainer.cut(word) for number, word in on_screen.items()})
        model = trainer.model()
        models.append((model.vocabulary, model.log_probs))
        if progress:
            progress(done, max(done, trainer.expected_rounds))

    tokenizer = TrainedTokenizer(model, settings)
    notation = PrunedNotation(tokenizer, trainer.vocabulary)
    history.remember_rounds(cuts, models, notation, in_bytes=settings.base == "bytes")
    kept = prunings[-1].prunable
    why = (
        "as many as asked for" if kept == settings.max_merges else "and none that could go for free"
    )
    run = Run(
        kind="unigram",
        load=Trained(notation),
        merges=(),
        steps=steps,
        history=history,
        opening=opening,
        text_bytes=text_bytes,
        round_trip=round_trip,
        unknown=0,
        ending=f"it keeps {counted(kept, 'token')} beside the base symbols, {why}.",
        settings=settings,
        base_symbols=trainer.alphabet,
        prunings=[each.renamed(notation.id_of) for each in prunings],
    )
    run.measure_by_encoding(text)
    return run


def _pruning(trainer: UnigramTrainer, round_: Round, frequent: list[tuple[str, int]]) -> Pruning:
    def log_prob(tokens: list[int]) -> float:
        return sum(map(trainer.log_prob, tokens))

    def candidate(cost: Cost) -> Candidate:
        uses, words = trainer.users(cost.token, PLACES)
        changes = [
            Change(before, after, count, log_prob(before) - log_prob(after))
            for _, count, before, after in uses
        ]
        return Candidate(cost.token, cost.probability, cost.added_loss, changes, words)

    # The dearest that go and the cheapest that stay: where the line is drawn.
    going = round_.going[-GOING_BARS:]
    shown = [*going, *round_.staying][:BARS]
    if round_.dearest and round_.dearest.added_loss and not shown[-1].added_loss:
        shown[-1] = round_.dearest  # among tokens that all cost nothing, one to set them against
    fixed = len(trainer.alphabet) + (trainer.settings.base == "chars")
    return Pruning(
        size=round_.size,
        prunable=round_.size - fixed - len(trainer.settings.special_tokens),
        loss=round_.loss,
        terms=[Term(word, count, log_prob(trainer.cut(word))) for word, count in frequent],
        going=len(round_.going),
        named=[cost.token for cost in round_.going[-NAMED_TOKENS:]],
        least_added=round_.going[0].added_loss if going else 0,
        candidates=list(map(candidate, shown)),
        going_candidates=len(going),
        recut=[Change(each.before, each.after, each.count) for each in round_.recut[:PLACES]],
        recut_words=round_.recut_words,
        is_simplified=trainer.simplified,
        in_stretches=trainer.has_long_words,
    )


class PrunedNotation(Notation):
    """Also knows the tokens that training pruned. They have no ids, so they count down from -2."""

    def __init__(self, tokenizer: TrainedTokenizer, initial: Sequence[bytes]) -> None:
        def spell(token: int) -> bytes:
            return initial[-2 - token] if token < -1 else tokenizer.token_bytes(token)

        super().__init__(tokenizer, spell)
        self._initial = initial
        self._ids = {spelling: token for token, spelling in enumerate(tokenizer.model.vocabulary)}

    def id_of(self, initial_id: int) -> int:
        return self._ids.get(self._initial[initial_id], -2 - initial_id)

    def ids_by_spelling(self) -> dict[bytes, int]:
        return {each: -2 - at for at, each in enumerate(self._initial)} | self._ids


class CutHistory(History):
    """No gap stays closed in Unigram, so this keeps each round's cuts of the words on screen."""

    def __init__(self, tape: Tape, frequencies: list[int]) -> None:
        symbols = np.array(tape.right_of, np.int32)
        super().__init__(symbols, tape.word_starts, frequencies, (), np.zeros(0, np.int32))
        self._changes: dict[int, Changes] = {}

    def remember_rounds(
        self,
        cuts: list[dict[int, list[int]]],
        models: Sequence[tuple[Sequence[bytes], Sequence[float]]],
        notation: PrunedNotation,
        *,
        in_bytes: bool,
    ) -> None:
        """Keep each round's cuts, and its vocabulary with the log probabilities."""
        self._models, self._notation, self._in_bytes = models, notation, in_bytes
        for word in cuts[0]:
            by_round = (map(notation.id_of, cut[word]) for cut in cuts)
            self._changes[word] = self._differences(
                [(token, notation.spelling(token)) for token in tokens] for tokens in by_round
            )

    def changes(self, words: Sequence[int], size: int) -> list[int]:
        starts = accumulate(self.sizes(words).tolist(), initial=0)
        return _in_order(map(self._changes.__getitem__, words), starts, size)

    def changes_of_new(self, words: Sequence[str]) -> list[int]:
        """Return `Layout.changes` for words that need not be in the corpus."""
        ids, unknown = self._notation.ids_by_spelling(), self._notation.tokenizer.unknown_id
        models = [Unigram(vocabulary, log_probs, unknown) for vocabulary, log_probs in self._models]

        def cut(word: str, model: Unigram) -> list[tuple[int, bytes]]:
            data, pieces = word.encode(), model.cut(word)
            return [(ids[model.vocabulary[token]], data[start:end]) for start, end, token in pieces]

        changes = [self._differences(cut(word, model) for model in models) for word in words]
        starts = list(accumulate((self._width(word.encode()) for word in words), initial=0))
        return _in_order(changes, starts, starts[-1])

    def _width(self, data: bytes) -> int:
        return len(data if self._in_bytes else data.decode())

    def _differences(self, cuts: Iterable[list[tuple[int, bytes]]]) -> Changes:
        """List what is new in each round's cut of a word, given as tokens with their bytes."""
        changes: Changes = []
        earlier: set[tuple[int, int, int]] = set()
        for step, cut in enumerate(cuts):
            edges = list(accumulate((self._width(data) for _, data in cut), initial=0))
            now = set(zip(edges, edges[1:], (token for token, _ in cut), strict=False))
            changes += [(step, *each) for each in now - earlier]
            earlier = now
        return changes


def _in_order(by_word: Iterable[Changes], starts: Iterable[int], size: int) -> list[int]:
    rows = sorted(
        (step, offset + start, offset + end, token)
        for changes, offset in zip(by_word, starts, strict=False)
        for step, start, end, token in changes
        if offset + start < size
    )
    return [number for row in rows for number in row]
