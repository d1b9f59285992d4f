"""Train Unigram, and keep of each round what the stepper shows."""

import secrets
from collections.abc import Callable, Sequence
from itertools import accumulate

import numpy as np

from bpe.merging.tape import Tape
from bpe.model import Progress
from bpe.notation import Notation
from bpe.settings import Settings
from bpe.tokenizer import TrainedTokenizer
from bpe.unigram.rounds import Cost, Round
from bpe.unigram.trainer import UnigramTrainer, unigram_settings
from bpe_explorer.recording.evidence import PLACES
from bpe_explorer.recording.history import TEXT_WINDOW, History
from bpe_explorer.recording.pruning import Candidate, Change, Pruning, Term
from bpe_explorer.recording.recorder import pack, word_stats_of
from bpe_explorer.recording.run import BARS, Run, Step, TrainedRun
from bpe_explorer.tokens.wording import counted

GOING_BARS = 5
NAMED_TOKENS = 6
NAMED_WORDS = 5
LONGEST_CUT = 3200  # characters: more of a word than any sheet shows


def record_unigram(
    text: str,
    settings: Settings,
    progress: Progress | None = None,
    key: str = "",
    *,
    simplified: bool = False,
) -> TrainedRun:
    settings = unigram_settings(settings)
    word_counts, opening, text_bytes, round_trip = word_stats_of(text, settings)
    trainer = UnigramTrainer(word_counts, settings, simplified=simplified)
    history = CutHistory(Tape(word_counts, trainer.alphabet), list(word_counts.values()))
    distinct = list(word_counts)
    shown = {*history.fitting(opening, TEXT_WINDOW), *history.frequent_words()}
    on_screen = {number: distinct[number][:LONGEST_CUT] for number in shown}
    # Stretches of a long word are no terms of a sum that anyone could check.
    frequent = [] if trainer.has_long_words else word_counts.most_common(NAMED_WORDS)
    prunings, steps, cuts = [], [], []
    for done, round_ in enumerate(trainer.rounds(), start=1):
        prunings.append(_pruning(trainer, round_, frequent))
        steps.append(Step(round_.tokens, pack([])))
        cuts.append({number: trainer.cut(word) for number, word in on_screen.items()})
        if progress:
            progress(done, max(done, trainer.expected_rounds))

    tokenizer = TrainedTokenizer(trainer.model(), settings)
    notation = PrunedNotation(tokenizer, trainer.vocabulary)
    in_bytes = settings.base == "bytes"
    history.remember_cuts(cuts, notation, len if in_bytes else lambda data: len(data.decode()))
    kept = prunings[-1].prunable
    why = (
        "as many as asked for" if kept == settings.max_merges else "and none that could go for free"
    )
    run = Run(
        key=key or secrets.token_hex(16),
        kind="unigram",
        tokenizer=tokenizer,
        notation=notation,
        merges=(),
        steps=steps,
        history=history,
        opening=opening,
        text_bytes=text_bytes,
        round_trip=round_trip,
        unknown=0,
        distinct_tokens=0,
        ending=f"it keeps {counted(kept, 'token')} beside the base symbols, {why}.",
        prunings=[each.renamed(notation.id_of) for each in prunings],
    )
    run.measure_by_encoding(text, word_counts)
    return run


def _pruning(trainer: UnigramTrainer, round_: Round, frequent: list[tuple[str, int]]) -> Pruning:
    def log_prob(tokens: list[int]) -> float:
        return sum(map(trainer.log_prob, tokens))

    def candidate(cost: Cost) -> Candidate:
        uses, words = trainer.users(cost.token, PLACES)
        changes = [
            Change(use.tokens, use.without, use.count, log_prob(use.tokens) - log_prob(use.without))
            for use in uses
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
        super().__init__(tokenizer)
        self._initial = initial
        self._ids = {spelling: token for token, spelling in enumerate(tokenizer.model.vocabulary)}

    def id_of(self, initial_id: int) -> int:
        return self._ids.get(self._initial[initial_id], -2 - initial_id)

    def spelling(self, token: int) -> bytes:
        return self._initial[-2 - token] if token < -1 else super().spelling(token)


class CutHistory(History):
    """No gap stays closed in Unigram, so this keeps each round's cuts of the words on screen."""

    def __init__(self, tape: Tape, frequencies: list[int]) -> None:
        symbols = np.array(tape.right_of, np.int32)
        super().__init__(symbols, tape.word_starts, frequencies, (), np.zeros(0, np.int32))
        self._changes: dict[int, list[tuple[int, int, int, int]]] = {}

    def remember_cuts(
        self,
        cuts: list[dict[int, list[int]]],
        notation: PrunedNotation,
        width: Callable[[bytes], int],
    ) -> None:
        for word in cuts[0]:
            changes = self._changes[word] = []
            earlier: set[tuple[int, int, int]] = set()
            for step, cut in enumerate(cuts):
                if step and cut[word] == cuts[step - 1][word]:
                    continue
                tokens = list(map(notation.id_of, cut[word]))
                edges = list(accumulate((width(notation.spelling(t)) for t in tokens), initial=0))
                now = set(zip(edges, edges[1:], tokens, strict=False))
                changes += [(step, *each) for each in now - earlier]
                earlier = now

    def changes(self, words: Sequence[int], size: int) -> list[int]:
        starts = accumulate(self.sizes(words).tolist(), initial=0)
        rows = sorted(
            (step, offset + start, offset + end, token)
            for word, offset in zip(words, starts, strict=False)
            for step, start, end, token in self._changes[word]
            if offset + start < size
        )
        return [number for row in rows for number in row]
