"""Names and numbers as the app writes them."""

import math

from bpe.comparison import Measurement
from bpe.settings import Base, Split, Ties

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
    """
    >>> counted(1, "merge"), counted(1000, "merge")
    ('1 merge', '1,000 merges')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number:,} times")


def ratio_text(ratio: float) -> str:
    return "–" if math.isnan(ratio) else f"{ratio:,.2f}"


def trip_text(round_trip: bool, unknown: int = 0) -> str:
    """Goes with every ratio, since lost text looks like good compression."""
    if round_trip:
        return "round trip ✓"
    return f"{unknown:,} unknown, round trip ✗" if unknown else "round trip ✗"


def summary_line(each: Measurement) -> str:
    return (
        f"{counted(each.tokens, 'token')} · {ratio_text(each.compression_ratio)} bytes per token · "
        f"{trip_text(each.round_trip, each.unknown)}"
    )
