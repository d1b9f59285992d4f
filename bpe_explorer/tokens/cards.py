"""What the browser is told of tokens, and the lines of explanation in which they stand."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from msgspec import Struct

from bpe.notation import Notation, Segment, hex_bytes, plain
from bpe_explorer.tokens.layout import Cut


class Part(Struct):
    """A token with the characters that its start and its end cut."""

    id: int
    edges: tuple[Cut | None, Cut | None]


# A line of explanation: words, tokens, and looks of text that is no token.
Line = list[str | int | Part | list[Segment]]
Story = list[tuple[str, Line]]  # headed lines


class Card(NamedTuple):
    look: list[Segment]
    hex: str
    parents: tuple[int, ...]
    is_base: bool


Cards = dict[int, Card]


def cards_of(notation: Notation, tokens: set[int]) -> Cards:
    """Return the cards of these tokens and of their parents."""
    tokenizer = notation.tokenizer
    # Without merges, only its length tells whether a token is a base symbol.
    goes_by_length = tokenizer.unit == "subword" and not tokenizer.model.merges
    cards = {}
    for token in sorted(tokens.union(chain.from_iterable(map(notation.parents, tokens)))):
        text, parents = notation.text_bytes(token), notation.parents(token)
        in_hex = "" if token == tokenizer.unknown_id else hex_bytes(text, longest=24)
        is_base = len(text.decode(errors="replace")) < 2 if goes_by_length else not parents
        cards[token] = Card(notation.look(token), in_hex, parents, is_base)
    return cards


def joined(lines: Iterable[Line], separator: str) -> Line:
    return [part for line in lines for part in (separator, *line)][1:]


def tokens_in(lines: Iterable[Line]) -> set[int]:
    return {part for line in lines for part in _with_ids(line) if isinstance(part, int)}


def _with_ids(line: Line) -> list[str | int | list[Segment]]:
    return [part.id if isinstance(part, Part) else part for part in line]


def as_text(notation: Notation, line: Line) -> str:
    """Write a line where there are no chips."""
    looks = (notation.look(part) if isinstance(part, int) else part for part in _with_ids(line))
    return "".join(part if isinstance(part, str) else plain(part) for part in looks)
