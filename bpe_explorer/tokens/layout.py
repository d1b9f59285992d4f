"""Tokens laid out for the browser: in lines, in words, and in reading order."""

import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain, groupby, pairwise
from typing import NamedTuple

import regex
from msgspec import Struct

from bpe.notation import Notation, visible

WITHIN_A_WORD, BETWEEN_WORDS = 0, -1
MARGIN = 3  # the most bytes that a character can have outside a token
LONGEST_LINE = 300  # symbols
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_DIRECTIONS = {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "D"}


class Cut(NamedTuple):
    """A gap inside a character."""

    character: str
    before: int  # how many of its bytes
    size: int


class LayoutLine(Struct, omit_defaults=True):
    level: int  # Unicode's bidirectional level: odd runs right to left
    runs: list[tuple[int, int, int]]  # start, end, level; cut at each word and change of direction
    tag: str = ""


class Layout(Struct, omit_defaults=True):
    symbols: list[int]
    gaps: list[int]  # what lies before each symbol
    cuts: dict[int, Cut]  # by gap
    lines: list[LayoutLine]
    # Step, start, end, token, and so on: from that step, those symbols are that one token. So the
    # gaps inside them close, and any that was closed at their ends reopens.
    changes: list[int] = []
    note: str = ""


def lay_out(
    words: Sequence[Sequence[int]],
    notation: Notation,
    *,
    word_a_line: bool = False,
    tags: Sequence[str] = (),
) -> Layout:
    symbols = list(chain.from_iterable(words))
    gaps = [WITHIN_A_WORD] * len(symbols)
    for start in accumulate(map(len, words), initial=0):
        if start < len(gaps):
            gaps[start] = BETWEEN_WORDS
    spellings = {symbol: notation.text_bytes(symbol) for symbol in set(symbols)}
    spelled = list(map(spellings.__getitem__, symbols))
    texts, cuts = characters(spelled)
    if word_a_line:
        breaks = [index for index, gap in enumerate(gaps) if gap == BETWEEN_WORDS]
    else:
        breaks = _line_breaks(spelled, gaps, cuts)
    lines = [_line(texts, gaps, start, end) for start, end in pairwise([*breaks, len(symbols)])]
    for line, tag in zip(lines, tags, strict=False):
        line.tag = tag
    return Layout(symbols, gaps, cuts, lines)


def _line_breaks(spelled: list[bytes], gaps: list[int], cuts: dict[int, Cut]) -> list[int]:
    """Choose where lines end: after newlines, and now and then in a long line.

    The browser would lay that out whole.
    """
    breaks, newline = [0] if spelled else [], ord("\n")
    for index in range(1, len(spelled)):
        over = index - breaks[-1] - LONGEST_LINE
        is_long = over >= 0 and (over >= 40 or gaps[index] == BETWEEN_WORDS) and index not in cuts
        if is_long or (newline in spelled[index - 1] and spelled[index] != b"\n"):
            breaks.append(index)
    return breaks


def starts_inside_a_character(spelling: bytes) -> bool:
    return b"\x80" <= spelling < b"\xc0"


def characters(spelled: list[bytes]) -> tuple[list[str], dict[int, Cut]]:
    """Return the characters that each symbol touches, and the gaps that fall inside one."""
    data = b"".join(spelled)
    if data.isascii():
        return list(map(bytes.decode, spelled)), {}
    text = data.decode(errors="surrogateescape")
    sizes = (len(character.encode(errors="surrogateescape")) for character in text)
    starts = list(accumulate(sizes, initial=0))
    texts, cuts = [], {}
    for gap, (begin, end) in enumerate(pairwise(accumulate(map(len, spelled), initial=0))):
        first = bisect_right(starts, begin) - 1
        texts.append(text[first : bisect_right(starts, end - 1)])
        if starts[first] != begin:
            size = starts[first + 1] - starts[first]
            cuts[gap] = Cut(_visible(text[first]), begin - starts[first], size)
    return texts, cuts


_visible = lru_cache(4096)(visible)


def cuts_between(spelled: list[bytes], lead: bytes = b"", trail: bytes = b"") -> dict[int, Cut]:
    """Find the cuts in a passage. `lead` and `trail` complete the characters at its ends."""
    return {gap - 1: cut for gap, cut in characters([lead, *spelled, trail or b" "])[1].items()}


def cuts_in(text: bytes, spelled: list[bytes]) -> dict[int, Cut]:
    """Find the cuts around some tokens, at the first place of a text that has their bytes."""
    whole = b"".join(spelled)
    start = -1 if is_whole_characters(whole) else text.find(whole)
    if start < 0:
        return cuts_between(spelled)
    end = start + len(whole)
    return cuts_between(spelled, text[max(0, start - MARGIN) : start], text[end : end + MARGIN])


def is_whole_characters(spelling: bytes) -> bool:
    return spelling.decode(errors="ignore").encode() == spelling


def _line(texts: list[str], gaps: list[int], start: int, end: int) -> LayoutLine:
    base, levels = bidi_levels(texts[start:end])
    edges = [
        index
        for index in range(start + 1, end)
        if gaps[index] == BETWEEN_WORDS or levels[index - start] != levels[index - start - 1]
    ]
    runs = [(first, last, levels[first - start]) for first, last in pairwise([start, *edges, end])]
    return LayoutLine(base, runs)


def runs_right_to_left(text: str) -> bool:
    """Tell whether any of a text runs from right to left."""
    return not text.isascii() and bool(_RIGHT_TO_LEFT.search(text, concurrent=False))


def bidi_levels(texts: list[str]) -> tuple[int, list[int]]:
    """Return Unicode's bidirectional levels, for a line and its symbols. Odd runs right to left.

    The browser cannot work these out, because each chip isolates its text.
    """
    if not runs_right_to_left("".join(texts)):
        return 0, [0] * len(texts)
    kinds = [_direction(text) for text in texts]
    base_kind = strong = next((kind for kind in kinds if kind in ("L", "R")), "L")
    for index, kind in enumerate(kinds):
        if kind in ("L", "R"):
            strong = kind
        elif kind == "D" and strong == "L":
            kinds[index] = "L"
        elif not kind and index and all(map(unicodedata.combining, texts[index])):
            kinds[index] = kinds[index - 1]  # a mark or a marker stays with its letter
    runs = [(kind, len(list(run))) for kind, run in groupby(kinds)]
    around = [base_kind, *(kind for kind, _ in runs), base_kind]
    level_of = {"L": 0 if base_kind == "L" else 2, "R": 1, "D": 2}
    levels: list[int] = []
    for before, (kind, length), after in zip(around, runs, around[2:], strict=False):
        before, after = before.replace("D", "R"), after.replace("D", "R")
        levels += [level_of[kind or (before if before == after else base_kind)]] * length
    for index in reversed(range(len(texts) - 1)):
        if texts[index] == " ":  # it will be merged into the word that follows
            levels[index] = levels[index + 1]
    return level_of[base_kind], levels


def _direction(text: str) -> str:
    classes = (unicodedata.bidirectional(each) for each in text if not "\udc80" <= each <= "\udcff")
    return next((_DIRECTIONS[each] for each in classes if each in _DIRECTIONS), "")
