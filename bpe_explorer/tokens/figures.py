"""Still pictures of tokens, as the browser receives them."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, json

from bpe.notation import Notation
from bpe_explorer.tokens.cards import Cards, Line, cards_of, tokens_in
from bpe_explorer.tokens.layout import Layout, lay_out


class Figure(Struct, kw_only=True, tag_field="kind", rename="camel", omit_defaults=True):
    """A kind is a subclass whose tag names a function in `FIGURES`: see web/figures.js."""

    title: str = ""
    summary: str = ""  # beside the title
    note: str = ""  # under the picture
    colour: str = ""


Show = Literal["text", "both"]


class Strip(Figure, tag="strip"):
    layout: Layout
    cards: Cards
    show: Show = "both"
    by_word: bool = False


class Lines(Figure, tag="lines"):
    lines: list[Line]
    cards: Cards


class Panels(Figure, tag="panels", rename="camel"):
    """Figures side by side, in as many columns as fit."""

    figures: Sequence[Figure]
    least_width: int = 260  # pixels


def packed(figure: Figure) -> bytes:
    """Pack a figure for the cache, where it takes less room and is quick to weigh and to send."""
    return json.encode(figure)


def strip(ids: Sequence[int], notation: Notation, show: Show = "both", **options: str) -> Strip:
    """Make a figure of tokens in a row."""
    layout = lay_out([[token] for token in ids], notation)
    return Strip(layout, cards_of(notation, set(ids)), show, by_word=False, **options)


def explained(lines: list[Line], notation: Notation, **options: str) -> Lines:
    """Make a figure of lines that have tokens in them."""
    return Lines(lines, cards_of(notation, tokens_in(lines)), **options)
