"""All that a recording needs of a text, in one pass. The list of its words is never whole."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from bpe.app.server.turns import give_way
from bpe.settings import Settings
from bpe.split import cut_at, words_in_pieces

OPENING_WORDS = 3000


class Census(NamedTuple):
    word_counts: Counter[Any]  # in an encoding, an added token's id stands for a word
    opening: list[int]
    text_bytes: int  # without special tokens, for which training counts no tokens either
    round_trip: bool  # whether the words still make the text


def take_census(text: str, settings: Settings, *, knows_word_starts: bool = False) -> Census:
    """A model that `knows_word_starts` puts a space between words that lost theirs."""
    drops_spaces = settings.split in ("words", "bert")
    between = " " if settings.end_of_word or (knows_word_starts and drops_spaces) else ""
    counts: Counter[str] = Counter()
    first_words: list[str] = []
    rejoined = []
    for words in filter(None, words_in_pieces(text, settings)):
        counts.update(words)
        first_words += words[: OPENING_WORDS - len(first_words)]
        rejoined.append(between.join(words))
        give_way()
    plain = "".join(cut_at(settings.special_tokens, text)[::2])
    return Census(
        counts, opening_of(first_words), len(plain.encode()), between.join(rejoined) == plain
    )


def opening_of(words: Sequence[str | int]) -> list[int]:
    """The first words of a text, numbered as they first appear, as on the tape."""
    numbers: dict[str | int, int] = {}
    return [numbers.setdefault(word, len(numbers)) for word in words[:OPENING_WORDS]]
