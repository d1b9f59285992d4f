"""Names and numbers as the app writes them."""

import math

from bpe.settings import Base, Split, Ties

RARE = 5  # a token with fewer uses is called rare

BASE_NAMES: dict[Base, str] = {"bytes": "Bytes", "chars": "Characters"}

SPLIT_NAMES: dict[Split, str] = {
    "space": "Words keep the space before them",
    "words": "Words, whitespace dropped",
    "gpt2": "GPT-2's pattern",
    "gpt4": "GPT-4's pattern",
    "gpt4o": "GPT-4o's pattern",
    "bert": "BERT: words and punctuation apart",
    "none": "No split: one sequence",
}

TIE_NAMES: dict[Ties, str] = {
    "first": "First in the text",
    "frequent_word": "Most frequent word",
    "greatest": "Greatest bytes",
    "smallest": "Smallest bytes",
    "lowest_ids": "Lowest ids",
}


def counted(number: int, noun: str) -> str:
    """Write a number with its noun.

    >>> counted(1, "merge"), counted(1000, "merge")
    ('1 merge', '1,000 merges')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number:,} times")


def ratio_text(ratio: float) -> str:
    return "–" if math.isnan(ratio) else f"{ratio:,.2f}"


def trip_text(round_trip: bool, unknown: int = 0) -> str:
    """Say whether decoding gives the text back. Lost text would look like good compression."""
    if round_trip:
        return "no text is lost ✓"
    return f"{counted(unknown, 'unknown token')} ✗" if unknown else "decoding changes the text ✗"
