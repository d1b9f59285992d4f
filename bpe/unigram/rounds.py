"""What a round of Unigram's training shows to someone who watches."""

from typing import NamedTuple

LISTED = 8  # of the tokens that stay, and of the words cut anew


class Cost(NamedTuple):
    token: int
    probability: float
    uses: int  # in the likeliest cuts of the corpus
    added_loss: float  # if it alone went, and all other probabilities stayed


class Recut(NamedTuple):
    """A word, cut in one way and then in another."""

    word: bytes
    count: int  # type: ignore[assignment]  # hides tuple.count, which nobody needs here
    before: list[int]
    after: list[int]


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
