"""Words and their counts on one line, which may be read with either of the two first."""

from itertools import groupby
from typing import NamedTuple

import regex

from bpe_explorer.answers.spelling import MARKERS, QUOTED, unquoted

_PART = regex.compile(
    rf"""(?<=[,;])"(?P<number>[0-9]{{1,12}})"$|(?P<quoted>(?:{QUOTED})(?!\w))"""
    r"|(?P<sign>-{1,2}>|=>|[-–—](?=\s)|(?<=\s)(?:\*|occurs|appears)(?=\s+[0-9]+ times|(?<=\*)\s)"
    r"|(?<=\d )(?:times|occurrences)\b(?=\s*+(?:$|[,;)]))"
    r"|(?<=\))\.$|[,;:：=×→()\[\]{}|&\t])"
    r"|x?(?P<number>[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})x?(?=[\s,;:=×→)\]}|(]|\.?$)(?:\.$)?"
    r"|(?P<word>(?:(?!->)[^\s,;:：=×→()\[\]{}|])++)"
)


class Count(NamedTuple):
    symbols: list[str]  # one, unless the word is spaced out
    count: str  # type: ignore[assignment]  # hides tuple.count, which nobody needs here


class _Part(NamedTuple):
    kind: str
    text: str


def read_count_line(line: str, count_first: bool) -> list[Count] | None:
    """
    >>> read_count_line("l o w _ x 5, 1984: 3", count_first=False)
    [Count(symbols=['l', 'o', 'w', '_', 'x'], count='5'), Count(symbols=['1984'], count='3')]
    """
    parts = [
        _Part(each.lastgroup or "", each[each.lastgroup or 0]) for each in _PART.finditer(line)
    ]
    if count_first:
        parts.reverse()
    counts: list[Count] = []
    word: list[_Part] = []
    for part in parts:
        if part.kind == "number" and word:
            symbols = _symbols(word[::-1] if count_first else word)
            if symbols is None:
                return None
            counts.append(Count(symbols, part.text.replace(",", "")))
            word = []
        elif part.kind != "sign":
            word.append(part)
    if word:
        return None
    return (counts[::-1] if count_first else counts) or None


def _symbols(parts: list[_Part]) -> list[str] | None:
    if all(part.kind == "quoted" for part in parts):
        if len(parts) > 1:
            return [unquoted(part.text) for part in parts]
        symbols = spaced_symbols(unquoted(parts[0].text))
        if not any(each[0].isupper() for each in symbols[1:]):  # unlike 'New York'
            return symbols
    else:
        symbols = [unquoted(part.text) for part in parts]
    # What is left when a marker and a sign for "times" are set aside.
    letters = [each for each in symbols if each not in MARKERS and each not in ("x", "␣")]
    if len(letters) <= 1 or all(len(without_marker(each)[0]) == 1 for each in letters):
        return symbols
    return None


def spaced_symbols(cell: str) -> list[str]:
    """`l␣o␣w` came from `'l o w'`, but in `␣low` the space is part of the word."""
    lead = ["␣"] if cell.startswith("␣") else []
    return lead + ["".join(run) for is_space, run in groupby(cell, "␣".__eq__) if not is_space]


def without_marker(word: str) -> tuple[str, str]:
    marker = next((each for each in MARKERS if word.endswith(each) and word != each), "")
    return word.removesuffix(marker), marker
