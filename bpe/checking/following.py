"""Following a list of merges beside the trainer, as far as the two agree."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from bpe.checking.conventions import Convention
from bpe.merging.pair_counts import PairCounts
from bpe.merging.tokenizer import BPETokenizer
from bpe.merging.trainer import Trainer
from bpe.model import Pair
from bpe.text.split import count_words

Name = bytes | int  # a token's spelling, or an id
Counted = tuple[Pair, int]


class Step(NamedTuple):
    """One merge of the work. Each half lists all that it may stand for."""

    left: Sequence[Name]
    right: Sequence[Name]
    name: Name | None = None  # by which later steps may call the new token
    pair_count: int | None = None  # if the work states it


class Followed(NamedTuple):
    """How far a list agrees with one convention, and what happens at the step after that."""

    convention: Convention
    tokenizer: BPETokenizer  # with the merges that agree
    is_whole: bool  # whether all of the list does
    expected: Counted | None  # the next pair and its count, unless training is over
    theirs: Counted | None = None  # the list's next pair and its true count, if it has two tokens
    stated_count: int | None = None  # the count that the list gives for its next pair
    unknown_half: int = 0  # without `theirs`, the half that is no token: 0 for the left
    is_legible: bool = True  # False if a half has symbols that the text lacks

    @property
    def agreed(self) -> int:
        return len(self.tokenizer.merges)

    @property
    def is_miscounted(self) -> bool:
        """Whether the next step has the right pair, and only states another count."""
        return self.theirs is not None and self.theirs == self.expected

    @property
    def loses_tie(self) -> bool:
        """Whether the next step has a pair with the top count, but not the one that wins."""
        theirs, expected = self.theirs, self.expected
        return bool(theirs and expected and theirs[1] == expected[1] and theirs != expected)


def follow(
    steps: Sequence[Step],
    text: str,
    convention: Convention,
    words: Mapping[str, int] | None = None,
) -> Followed:
    """Train under a convention for as long as the steps agree with it.

    `words` are the text's word counts under that convention, if the caller has them already.
    With the cause `any_pair`, every step agrees whose pair occurs.
    """
    words = count_words(text, convention.settings) if words is None else words
    trainer = _trainer(words, convention, len(steps) + 1)
    spellings, tokens = list(trainer.alphabet.spellings), _base_tokens(trainer, convention)
    for step in steps:
        halves = [[token for name in half for token in tokens.get(name, ())] for half in step[:2]]
        best = _winner(trainer, convention)
        theirs = _best_reading(list(product(halves[0], halves[1])), best, trainer)
        if not (best and theirs and _agrees(theirs, best, step, convention)):
            unknown = [half for half, found in enumerate(halves) if not found]
            foreign = [half for half in unknown if not _could_be_made(step[:2][half], tokens)]
            fault = theirs, step.pair_count, min(foreign or unknown, default=0), not foreign
            return Followed(convention, trainer.tokenizer(), False, best, *fault)
        merge = next(trainer.run(lambda: theirs[0])).merge  # noqa: B023  (it is called at once)
        spellings.append(spellings[merge.left] + spellings[merge.right])
        tokens[spellings[-1]].append(merge.id)
        tokens[merge.id if step.name is None else step.name] = [merge.id]
    return Followed(convention, trainer.tokenizer(), True, _winner(trainer, convention))


def _best_reading(pairs: list[Pair], best: Counted | None, trainer: Trainer) -> Counted | None:
    """Of the pairs that a step may stand for, return the winner, or else the most frequent."""
    if best and best[0] in pairs:
        return best
    return max(((pair, trainer.count(*pair)) for pair in pairs), key=itemgetter(1), default=None)


def _agrees(theirs: Counted, best: Counted, step: Step, convention: Convention) -> bool:
    count = theirs[1]
    if convention.cause == "any_pair":
        return count > 0
    may_win = theirs == best or (convention.cause == "free_ties" and count == best[1])
    return may_win and step.pair_count in (None, count)


def _could_be_made(names: Sequence[Name], tokens: Iterable[Name]) -> bool:
    """Tell whether a half has the id of a merge, or only bytes that the tokens have."""
    known = {byte for name in tokens if isinstance(name, bytes) for byte in name}
    return any(set(name) <= known if isinstance(name, bytes) else name > 255 for name in names)


def _trainer(words: Mapping[str, int], convention: Convention, most_merges: int) -> Trainer:
    settings = replace(convention.settings, max_merges=most_merges)
    words = dict.fromkeys(words, 1) if convention.cause == "word_counts" else words
    trainer = Trainer(words, settings)
    if convention.cause == "tie_ids" and settings.ties == "greatest":  # no setting ranks so
        trainer.pair_counts = PairCounts(
            trainer.tape, lambda left, right, gaps: (-left, -right), settings
        )
    return trainer


def _base_tokens(trainer: Trainer, convention: Convention) -> dict[Name, list[int]]:
    """Return the base symbols that the text has, under their spellings and their ids."""
    spellings, units = trainer.alphabet.spellings, trainer.alphabet.units
    # A program that takes characters for bytes numbers them with `ord`.
    characters = units if convention.cause == "base" and isinstance(units, str) else ""
    tokens: dict[Name, list[int]] = defaultdict(list)
    for token in set(trainer.tape.right_of) & set(range(len(spellings))):
        tokens[ord(characters[token]) if token < len(characters) else token].append(token)
        tokens[spellings[token]].append(token)
    return tokens


def _winner(trainer: Trainer, convention: Convention) -> Counted | None:
    """Return the pair that is merged next, with its count, unless training is over."""
    leaders = trainer.best(1, trainer.settings.min_count)
    if not leaders:
        return None
    negated_count, _, left, right, _ = leaders[0]
    if convention.cause == "overlaps" and left == right:  # no other pair can lose by overlaps
        return _without_overlaps(trainer, -negated_count)
    return (left, right), -negated_count


def _without_overlaps(trainer: Trainer, top_count: int) -> Counted | None:
    """Return the winner if a pair counts only as often as it can be merged."""
    ranked = []
    for left, right, gaps, count in trainer.tape.pairs((top_count + 1) // 2):
        if left == right:
            apart = [gaps[0]]
            for gap in gaps:
                apart += [gap] if gap > apart[-1] + trainer.tape.width(left) else []
            count = trainer.tape.count(apart)
        ranked.append((-count, trainer.break_tie(left, right, gaps), left, right))
    negated_count, _, left, right = min(ranked)
    return ((left, right), -negated_count) if -negated_count >= trainer.settings.min_count else None
