"""The tokens on show, in the order of the chosen view. web/wall.js draws them."""

from array import array
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from bpe.notation import LONGEST_SHOWN, Notation, look
from bpe_explorer.tokens.cards import Cards, cards_of
from bpe_explorer.tokens.layout import Cut, cuts_in
from bpe_explorer.tokens.wording import RARE, counted
from bpe_explorer.vocabulary.catalogue import Catalogue, Usage

View = Literal["learned", "order", "common", "rare", "longest"]
COUNTED_VIEWS = ("common", "rare")  # those that need a corpus

PAGE = 200  # tokens
TELLING_LENGTH = 6  # bytes
LONGEST_WHOLE = 2000  # bytes. The card of a longer token leaves out its middle, and shows that.


class Wall(Struct, rename="camel"):
    tokens: list[tuple[int, str]]  # each with the figure under it
    cards: Cards
    cuts: dict[int, dict[int, Cut]]  # by token, of those that hold a part of a character
    chosen: int
    page: int
    has_later: bool
    caption: str
    first_new: int = 0  # the id from which tokens are marked as an extension's


def listed(view: View, catalogue: Catalogue, usage: Usage | None) -> "array[int]":
    if view == "learned":
        return catalogue.learned
    if view == "order":
        return catalogue.in_order
    if view == "longest":
        return array(
            "i", sorted(catalogue.in_order, key=catalogue.lengths.__getitem__, reverse=True)
        )
    assert usage
    uses = usage.uses.__getitem__
    if view == "common":
        return array("i", sorted(filter(uses, catalogue.in_order), key=uses, reverse=True))
    return array("i", sorted((each for each in catalogue.learned if uses(each) < RARE), key=uses))


def wall_of(
    tokens: "array[int]",
    page: int,
    view: View,
    catalogue: Catalogue,
    usage: Usage | None,
    notation: Notation,
    text: bytes = b"",
) -> Wall:
    """Return a page of `tokens`.

    It opens on its first, or in order on one with a tree worth seeing.
    A part of a character is named after the first character of `text` that has it.
    """
    page = max(0, min(page, (len(tokens) - 1) // PAGE))
    start, stop = page * PAGE, min((page + 1) * PAGE, len(tokens))
    shown = tokens[start:stop].tolist()
    words = [token for token in shown if notation.text_bytes(token).strip()] or shown
    telling = min(words, key=lambda token: abs(catalogue.lengths[token] - TELLING_LENGTH))
    part = f"{start + 1:,} to {stop:,} of " if len(shown) < len(tokens) else ""
    return Wall(
        [(token, _figure_under(token, view, catalogue, usage)) for token in shown],
        whole_cards(shown, notation),
        {token: cuts for token in shown if (cuts := cuts_in(text, [notation.text_bytes(token)]))},
        chosen=telling if view in ("learned", "order") else shown[0],
        page=page,
        has_later=stop < len(tokens),
        caption=f"{part}{counted(len(tokens), 'token')}.",
    )


def _figure_under(token: int, view: View, catalogue: Catalogue, usage: Usage | None) -> str:
    if view == "longest":
        return counted(catalogue.lengths[token], "byte")
    if usage and view in COUNTED_VIEWS:
        return "swallowed" if token in usage.swallowed else f"× {usage.uses[token]:,}"
    return str(token)


def whole_cards(tokens: Sequence[int], notation: Notation) -> Cards:
    """Make cards that show long tokens whole. Elsewhere they are shortened."""
    cards = cards_of(notation, set(tokens))
    for token in tokens:
        text, pieces = notation.text_bytes(token), cards[token].look
        if len(text) > LONGEST_SHOWN:
            before = [piece for piece in pieces if piece[1] == "prefix"]
            after = [piece for piece in pieces if piece[1] == "marker"]
            whole = look(text, notation.marker, LONGEST_WHOLE)
            cards[token] = cards[token]._replace(look=[*before, *whole, *after])
    return cards
