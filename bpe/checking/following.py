"""Following a list of merges beside the trainer, as far as the two agree."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from bpe.checking.conventions import Convention
from bpe.merging.tokenizer import BPETokenizer
from bpe.merging.trainer import Trainer
from bpe.model import Pair
from bpe.text.split import count_words

Name = bytes | int  # a token's spelling, or an id


class Step(NamedTuple):
    """One merge of the work. Each half lists all that it may stand for."""

    left: Sequence[Name]
    right: Sequence[Name]
    name: Name | None = None  # by which later steps may call the new token


class Followed(NamedTuple):
    """How far a list agrees with one convention, and what happens at the step after that."""

    convention: Convention
    tokenizer: BPETokenizer  # with the merges that agree
    is_whole: bool  # whether all of the list does
    expected: tuple[Pair, int] | None  # the next pair and its count, unless training is over
    theirs: tuple[Pair, int] | None  # the list's next pair, if both halves are tokens
    unknown_half: int | None  # or else the half that is none: 0 for the left

    @property
    def agreed(self) -> int:
        return len(self.tokenizer.merges)


def follow(steps: Sequence[Step], text: str, convention: Convention) -> Followed:
    """Train under a convention for as long as the steps agree with it."""
    settings, word_counts = convention.settings, count_words(text, convention.settings)
    counts = dict.fromkeys(word_counts, 1) if convention.cause == "word_counts" else word_counts
    trainer = Trainer(counts, replace(settings, max_merges=len(steps) + 1))
    spellings = list(trainer.alphabet.spellings)
    tokens: dict[Name, list[int]] = defaultdict(list)  # those that the text has, by their names
    for token in set(trainer.tape.right_of) & set(range(len(spellings))):
        tokens[token].append(token)
        tokens[spellings[token]].append(token)

    def halves() -> tuple[list[int], list[int]]:
        step = steps[len(trainer.merges)]
        lefts, rights = ([t for name in half for t in tokens.get(name, ())] for half in step[:2])
        return lefts, rights

    def winner() -> Pair | None:
        return _without_overlaps(trainer) if convention.cause == "overlaps" else trainer.winner()

    def choose() -> Pair | None:
        if len(trainer.merges) == len(steps) or not (best := winner()):
            return None
        meant = list(product(*halves()))
        if best in meant:
            return best
        tied = (pair for pair in meant if trainer.count(*pair) == trainer.count(*best))
        return next(tied, None) if convention.cause == "free_ties" else None

    for step, (merge, _, _) in zip(steps, trainer.run(choose), strict=False):
        spellings.append(spellings[merge.left] + spellings[merge.right])
        tokens[spellings[-1]].append(merge.id)
        tokens[merge.id if step.name is None else step.name] = [merge.id]

    best, is_whole, theirs, unknown_half = winner(), len(trainer.merges) == len(steps), None, None
    if not is_whole:
        lefts, rights = halves()
        counted = ((pair, trainer.count(*pair)) for pair in product(lefts, rights))
        theirs = max(counted, key=lambda each: each[1], default=None)
        unknown_half = None if theirs else int(bool(lefts))
    expected = (best, trainer.count(*best)) if best else None
    return Followed(convention, trainer.tokenizer(), is_whole, expected, theirs, unknown_half)


def _without_overlaps(trainer: Trainer) -> Pair | None:
    """Return the winner if a pair counts only as often as it can be merged."""
    best = trainer.winner()
    if not best or best[0] != best[1]:  # only a pair of two equal tokens can lose by this
        return best
    ranked = []
    for left, right, gaps, count in trainer.tape.pairs((trainer.count(*best) + 1) // 2):
        if left == right:
            apart = [gaps[0]]
            for gap in gaps:
                apart += [gap] if gap > apart[-1] + trainer.tape.width(left) else []
            count = trainer.tape.count(apart)
        ranked.append((-count, trainer.break_tie(left, right, gaps), left, right))
    top = min(ranked)
    return top[2:] if -top[0] >= trainer.settings.min_count else None
