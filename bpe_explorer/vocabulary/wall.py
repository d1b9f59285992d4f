"""The tokens on show, in the order of the chosen view. web/wall.js draws them."""

from array import array
from collections.abc import Sequence

from msgspec import Struct

from bpe.notation import Notation
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.page_views import VocabularyView
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember
from bpe_explorer.tokens.cards import Cards, cards_of
from bpe_explorer.tokens.layout import Cut, cuts_in
from bpe_explorer.tokens.wording import RARE, counted
from bpe_explorer.vocabulary.catalogue import catalogue_of, search, usage_of

VIEWS = {
    "learned": ("Learned", "The number under a token is its id."),
    "order": ("All", "The learned tokens come first. The number under a token is its id."),
    "common": ("Most used", "The number under a token says how often the corpus uses it."),
    "rare": (
        "Rarely used",
        f"The corpus uses these learned tokens fewer than {RARE} times. The rarest are first.",
    ),
    "longest": ("Longest", "The tokens that stand for the most bytes come first."),
}
COUNTED_VIEWS = ("common", "rare")  # those that need a corpus

PAGE = 200  # tokens
OPENING = 200_000  # characters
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
    first_new: int  # the id from which tokens are marked as an extension's


@remember
def listed(chosen: Handle, corpus: Corpus | None, listing: str, query: str = "") -> "array[int]":
    if query:  # the opening view searches the base symbols and special tokens too
        among = listed(chosen, corpus, "order" if listing == "learned" else listing)
        return array("i", search(chosen.tokenizer, among, query))
    catalogue = catalogue_of(chosen)
    tokens = catalogue.learned if listing in ("learned", "rare") else catalogue.in_order
    if listing == "longest":
        return array("i", sorted(tokens, key=catalogue.lengths.__getitem__, reverse=True))
    if corpus and listing in COUNTED_VIEWS:
        uses = usage_of(chosen, corpus).uses.__getitem__
        if listing == "common":
            return array("i", sorted(filter(uses, tokens), key=uses, reverse=True))
        return array("i", sorted((each for each in tokens if uses(each) < RARE), key=uses))
    return tokens


def wall_of(chosen: Handle, corpus: Corpus | None, view: VocabularyView) -> Wall | None:
    """Return the view's page of tokens, unless it has none.

    It opens on its first, or in order on one with a tree worth seeing.
    """
    if not (tokens := listed(chosen, corpus, view.listing, view.search)):
        return None
    notation, catalogue, text = chosen.notation, catalogue_of(chosen), opening_of(corpus)
    usage = corpus and usage_of(chosen, corpus)
    page = min(view.page, (len(tokens) - 1) // PAGE)
    start, stop = page * PAGE, min((page + 1) * PAGE, len(tokens))
    shown = tokens[start:stop].tolist()
    pointed = shown[0]
    if view.token is not None and view.token < chosen.tokenizer.vocab_size:
        pointed = view.token
    elif view.listing in ("learned", "order") and not view.search:
        words = [token for token in shown if notation.text_bytes(token).strip()] or shown
        pointed = min(words, key=lambda token: abs(catalogue.lengths[token] - TELLING_LENGTH))

    def figure_under(token: int) -> str:
        if view.listing == "longest":
            return counted(catalogue.lengths[token], "byte")
        if usage and view.listing in COUNTED_VIEWS:
            return "swallowed" if token in usage.swallowed else f"× {usage.uses[token]:,}"
        return str(token)

    part = f"{start + 1:,} to {stop:,} of " if len(shown) < len(tokens) else ""
    return Wall(
        [(token, figure_under(token)) for token in shown],
        whole_cards(shown, notation),
        {token: cuts for token in shown if (cuts := cuts_in(text, [notation.text_bytes(token)]))},
        chosen=pointed,
        page=page,
        has_later=stop < len(tokens),
        caption=f"{part}{counted(len(tokens), 'token')}. {VIEWS[view.listing][1]}",
        first_new=catalogue.first_new,
    )


@remember
def opening_of(corpus: Corpus | None) -> bytes:
    """Return the text whose first character with some bytes gives those bytes their name."""
    return corpus.text[:OPENING].encode() if corpus else b""


def whole_cards(tokens: Sequence[int], notation: Notation) -> Cards:
    """Make cards that show long tokens whole. Elsewhere they are shortened."""
    cards = cards_of(notation, set(tokens))
    for token in tokens:
        cards[token] = cards[token]._replace(look=notation.look(token, LONGEST_WHOLE))
    return cards
