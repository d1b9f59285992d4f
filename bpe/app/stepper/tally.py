"""Evidence as it is drawn: a row for each place and one for the rest, which add up to the count."""

from itertools import groupby

from msgspec import Struct

from bpe.app.stepper.evidence import Evidence, Place
from bpe.app.stepper.notation import Lexicon
from bpe.app.stepper.sheet import bidi_levels, characters
from bpe.app.stepper.wording import counted, times


class Row(Struct, rename="camel", omit_defaults=True):
    tokens: tuple[int, ...]
    hits: tuple[int, ...]
    tag: str
    cuts: dict[int, str] = {}  # as in a sheet
    is_cut_before: bool = False
    is_cut_after: bool = False
    # Only where some text runs right to left: each token's index and level, from left to right.
    order: list[tuple[int, int]] = []


class Tally(Struct, omit_defaults=True):
    sought: tuple[int, ...]
    summary: str
    rows: list[Row]
    rest: tuple[str, str] | None = None  # where it is, and how much

    def tokens(self) -> set[int]:
        return set(self.sought).union(*(row.tokens for row in self.rows))


def tally(evidence: Evidence, lexicon: Lexicon) -> Tally:
    places, rest = evidence.places, None
    if evidence.rest:
        are_words = all(place.is_whole for place in places)
        where = counted(evidence.words - len(places), "other word") if are_words else "elsewhere"
        rest = where, f"+ {evidence.rest:,}"
    return Tally(evidence.sought, times(evidence.count), [row(p, lexicon) for p in places], rest)


def row(place: Place, lexicon: Lexicon) -> Row:
    tokens, hits, frequency, is_cut_before, is_cut_after = place
    tag = f"{len(hits) if len(hits) > 1 else ''} × {frequency:,}".lstrip()
    drawn = Row(tokens, hits, tag, is_cut_before=is_cut_before, is_cut_after=is_cut_after)
    spelled = list(map(lexicon.text_bytes, tokens))
    if not all(map(bytes.isascii, spelled)):
        texts, drawn.cuts = characters([_ends(each) for each in spelled])
        if any(levels := bidi_levels(texts)[1]):
            drawn.order = _from_left_to_right(levels)
    return drawn


def _ends(spelling: bytes) -> bytes:
    """Enough of a token to know its direction, and the characters that its edges cut."""
    return spelling if len(spelling) <= 64 else spelling[:32] + spelling[-32:]


def _from_left_to_right(levels: list[int]) -> list[tuple[int, int]]:
    """Unicode's rule L2: from the highest level down, turn each stretch at or above it around.

    >>> [index for index, _ in _from_left_to_right([0, 1, 2, 2, 1])]
    [0, 4, 2, 3, 1]
    """
    order = list(enumerate(levels))
    for level in range(max(levels), 0, -1):
        stretches = groupby(order, lambda each, level=level: each[1] >= level)  # type: ignore[misc]
        order = [
            each for turned, items in stretches for each in list(items)[:: -1 if turned else 1]
        ]
    return order
