"""What a round of Unigram's training shows to someone who watches."""

from typing import NamedTuple

import numpy as np

from bpe.unigram.lattices import NO_TOKEN, Cuts, Floats, Ints, Lattices

LISTED = 8  # of the tokens that stay, and of the words cut anew


class Cost(NamedTuple):
    token: int
    probability: float
    uses: int  # in the likeliest cuts of the corpus
    added_loss: float  # if it alone went, and all other probabilities stayed


class Recut(NamedTuple):
    word: bytes
    count: int  # type: ignore[assignment]  # hides tuple.count, which nobody needs here
    before: list[int]
    after: list[int]


class Use(NamedTuple):
    word: bytes
    count: int  # type: ignore[assignment]
    tokens: list[int]
    without: list[int]  # its likeliest cut without the token


class Round(NamedTuple):
    """A vocabulary, how it cuts the corpus, and what it loses next."""

    size: int
    loss: float
    tokens: int  # in the corpus
    going: list[Cost]  # cheapest first; none in the last round
    staying: list[Cost]  # the cheapest of the others
    recut: list[Recut]  # the most frequent words that the round before cut otherwise
    recut_words: int
    dearest: Cost | None  # of all that could go


def record(
    lattices: Lattices,
    words: list[str],
    cuts: Cuts,
    earlier: Cuts,
    *,
    size: int,
    ranked: Ints,
    going: int,
    log_probs: Floats,
    losses: Floats,
) -> Round:
    """Record one round. The first `going` of the `ranked` tokens are about to be pruned."""
    counts, ends = lattices.counts, np.flatnonzero(cuts.ending != NO_TOKEN)
    uses = np.bincount(cuts.ending[ends], counts[lattices.word_at[ends]], len(losses)).astype(int)
    listed = np.concatenate([ranked[: going + LISTED], ranked[-1:]])
    columns = listed, np.exp(log_probs[listed]), uses[listed], losses[listed]
    costs = list(map(Cost, *(column.tolist() for column in columns)))
    dearest = costs.pop() if costs else None
    changed = lattices.words_at(cuts.ending != earlier.ending)
    recut = [
        Recut(
            words[word].encode(),
            int(counts[word]),
            lattices.tokens_of(word, earlier),
            lattices.tokens_of(word, cuts),
        )
        for word in changed[:LISTED]
    ]
    loss = float(np.sum(counts * -cuts.log_probs))
    tokens = int(uses.sum())
    return Round(size, loss, tokens, costs[:going], costs[going:], recut, len(changed), dearest)
