"""Evidence as it is drawn: a row for each place and one for the rest, which add up to the count."""

from itertools import accumulate, groupby
from math import inf
from unicodedata import east_asian_width

import regex
from msgspec import Struct

from bpe.model import Pair
from bpe.notation import Notation, visible
from bpe_explorer.recording.evidence import Evidence, Place
from bpe_explorer.recording.pruning import Candidate, Change, Pruning, chance
from bpe_explorer.recording.run import Run
from bpe_explorer.tokens.cards import Cards, Line, cards_of
from bpe_explorer.tokens.figures import Figure
from bpe_explorer.tokens.layout import (
    Cut,
    bidi_levels,
    characters,
    cuts_between,
    runs_right_to_left,
)
from bpe_explorer.tokens.wording import counted, times

LONGEST_CHANGE = 9  # tokens, before and after
LONGEST_TEXT = 20  # letters, or half as many Chinese characters
_MARK = regex.compile(r"\p{M}")


class EvidenceRow(Struct, rename="camel", omit_defaults=True):
    tokens: tuple[int, ...]
    hits: tuple[int, ...]
    tag: str
    cuts: dict[int, Cut] = {}  # as in a layout
    text: str = ""  # the word as it is written, where its tokens are hard to read
    is_cut_before: bool = False
    is_cut_after: bool = False
    # Only where some text runs right to left: each token's index and level, from left to right.
    order: list[tuple[int, int]] = []
    pivot: int = 0  # if not 0, the tokens before it turn into those from it on


class EvidenceTable(Struct, rename="camel", omit_defaults=True):
    sought: tuple[int, ...]
    summary: str = ""
    rows: list[EvidenceRow] | None = None  # until somebody asks for them
    rest: tuple[str, str] | None = None  # where it is, and how much
    if_empty: str = ""
    name: Line = []  # of what is sought, in the stepper

    def tokens(self) -> set[int]:
        return set(self.sought).union(*(row.tokens for row in self.rows or ()))


def evidence_table(evidence: Evidence, notation: Notation) -> EvidenceTable:
    places, rest = evidence.places, None
    if elsewhere := evidence.rest:
        are_words = all(place.is_whole for place in places)
        where = counted(evidence.words - len(places), "other word") if are_words else "elsewhere"
        rest = where, f"+ {elsewhere:,}"
    rows = [row(place, notation) for place in places]
    if_empty = "" if rows else "It is not in the corpus."
    return EvidenceTable(evidence.sought, times(evidence.count), rows, rest, if_empty)


def table_of_cost(candidate: Candidate, pruning: Pruning, notation: Notation) -> EvidenceTable:
    """Show how each word would be cut without a token, and what that adds to the loss."""
    token, probability, added_loss, changes, words = candidate
    rows = [
        _changed(change, f"{change.frequency:,} × {change.lost:z.2f}", notation, token)
        for change in changes
    ]
    rest = added_loss - sum(change.frequency * change.lost for change in changes)
    others = _other_words(words - len(rows), pruning)
    return EvidenceTable(
        (token,),
        f"p = {chance(probability)}",
        rows,
        (others, f"+ {rest:z,.2f}") if others else None,
        "No word's likeliest cut uses it.",
    )


def table_of_recut(pruning: Pruning, notation: Notation) -> EvidenceTable:
    rows = [_changed(change, f"× {change.frequency:,}", notation) for change in pruning.recut]
    others = _other_words(pruning.recut_words - len(rows), pruning)
    return EvidenceTable((), "", rows, (others, "") if others else None, "Every word kept its cut.")


def _other_words(number: int, pruning: Pruning) -> str:
    return counted(number, "other passage" if pruning.in_stretches else "other word") * bool(number)


def _changed(change: Change, tag: str, notation: Notation, token: int | None = None) -> EvidenceRow:
    """Show a word before and after a change.

    `token` is marked before it, or else what is new after it.
    """

    def placed(tokens: list[int]) -> list[tuple[int, int]]:
        starts = accumulate((len(notation.spelling(each)) for each in tokens), initial=0)
        return list(zip(starts, tokens, strict=False))

    before, after = placed(change.before), placed(change.after)
    if token is None:
        marked = [each for each in after if each not in before]
    else:
        marked = [each for each in before if each[1] == token]
    first, last = 0, inf
    if len(before) + len(after) > LONGEST_CHANGE:  # then only the first stretch that differs
        shared = {start for start, _ in before} & {start for start, _ in after}
        first = max(start for start in shared if start <= marked[0][0])
        last = min((start for start in shared if start > marked[0][0]), default=inf)
        before, after = ([t for t in cut if first <= t[0] < last] for cut in (before, after))
    old, new = (row(Place(tuple(t for _, t in cut), (), 0), notation) for cut in (before, after))
    pivot = len(before)
    side, shift = (after, pivot) if token is None else (before, 0)
    return EvidenceRow(
        tokens=old.tokens + new.tokens,
        hits=tuple(shift + at for at, each in enumerate(side) if each in marked),
        tag=tag,
        cuts=old.cuts | {pivot + gap: cut for gap, cut in new.cuts.items()},
        is_cut_before=first > 0,
        is_cut_after=last < inf,
        order=old.order + [(pivot + at, level) for at, level in new.order]
        if old.order and new.order
        else [],
        pivot=pivot,
    )


def row(place: Place, notation: Notation) -> EvidenceRow:
    tokens, hits, frequency, is_cut_before, is_cut_after, margins = place
    tag = f"{len(hits)} × {frequency:,}" if len(hits) > 1 else f"× {frequency:,}"
    drawn = EvidenceRow(tokens, hits, tag, is_cut_before=is_cut_before, is_cut_after=is_cut_after)
    if (text := notation.text_of(tokens)).isascii():
        return drawn
    spelled = [_ends(notation.text_bytes(token)) for token in tokens]
    lead, trail = map(notation.text_of, margins)
    drawn.cuts = cuts_between(spelled, lead, trail)
    if runs_right_to_left(text.decode(errors="ignore")):
        drawn.order = _from_left_to_right(bidi_levels(characters(spelled)[0])[1])
    written = (lead + text + trail).decode(errors="ignore").strip()
    width = sum(1 + (east_asian_width(each) == "W") for each in written)
    if (drawn.cuts or _MARK.search(written)) and width <= LONGEST_TEXT:
        drawn.text = visible(written)
    return drawn


def _ends(spelling: bytes) -> bytes:
    """Return enough of a token to know its direction, and the characters that its edges cut."""
    return spelling if len(spelling) <= 64 else spelling[:32] + spelling[-32:]


def _from_left_to_right(levels: list[int]) -> list[tuple[int, int]]:
    """Put symbols in the order in which they are drawn.

    This is Unicode's rule L2: from the highest level down, turn each stretch at or above it around.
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


class Places(Figure, tag="places"):
    evidence: EvidenceTable
    cards: Cards


def places_figure(run: Run, pair: Pair, done: int, title: str) -> Places:
    """Show the words that hold a pair after `done` merges, and how they add up to its count."""
    table = evidence_table(run.evidence(pair, done), run.notation)
    return Places(table, cards_of(run.notation, table.tokens()), title=title)
