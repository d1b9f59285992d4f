"""Why two neighbouring tokens are not one: which stage cut there, and on what ground."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from bpe.notation import Notation
from bpe.tokenizer import Tokenizer
from bpe.unigram.model import Unigram
from bpe.wordpiece.model import WordPiece
from bpe_explorer.encode.encoding import Encoding
from bpe_explorer.encode.word.by_probability import TIE, Detour, detours
from bpe_explorer.encode.word.focus import Focus
from bpe_explorer.tokens.cards import Cards, Line, cards_of, tokens_in
from bpe_explorer.tokens.figures import Figure
from bpe_explorer.tokens.sheet import MARGIN, Cut, cuts_between

Stage = Literal["Special tokens", "Added tokens", "Pre-tokenization", "Subwords"]


class Boundary(NamedTuple):
    left: int
    right: int
    stage: Stage
    reason: Line


class Boundaries(Figure, tag="boundaries"):
    rows: list[Boundary]
    cards: Cards
    edges: list[list[Cut | None]]  # for each row


def boundaries(
    encoding: Encoding, focus: Focus, notation: Notation, whole: Tokenizer
) -> Boundaries:
    """Explain each boundary in the focus and at its ends.

    `whole` has all merges, if only the first are in use.
    """
    tokenizer, ids = notation.tokenizer, encoding.ids
    assert isinstance(tokenizer, Tokenizer)
    inside = _inside(tokenizer, whole, focus)
    rows = []
    places = range(max(1, focus.tokens.start), min(focus.tokens.stop + 1, len(ids)))
    for at in places:
        left, right = ids[at - 1], ids[at]
        if focus.whole.start < at < focus.whole.stop:
            rows.append(
                Boundary(left, right, "Subwords", inside(left, right, at - focus.whole.start))
            )
        else:
            words = (encoding.words[encoding.word_of(each)] for each in (at - 1, at))
            added = next((word for word in words if isinstance(word, int)), None)
            rows.append(_between_words(tokenizer, left, right, added))
    tokens = tokens_in([row.left, row.right, *row.reason] for row in rows)
    note = "" if rows else "The text is one token, so it is not split."
    edges = [_edges(ids, at, notation) for at in places]
    return Boundaries(
        rows, cards_of(notation, tokens), edges, title="Why it is split here", note=note
    )


def _edges(ids: Sequence[int], at: int, notation: Notation) -> list[Cut | None]:
    """Return the cuts before, between and after the two tokens that meet at `at`."""
    lead, trail = ids[max(0, at - 1 - MARGIN) : at - 1], ids[at + 1 : at + 1 + MARGIN]
    spelled = [notation.text_bytes(ids[at - 1]), notation.text_bytes(ids[at])]
    cuts = cuts_between(spelled, notation.text_of(lead), notation.text_of(trail))
    return [cuts.get(gap) for gap in range(3)]


def _between_words(tokenizer: Tokenizer, left: int, right: int, added: int | None) -> Boundary:
    if added is not None:
        stage: Stage = "Special tokens" if added in tokenizer.special_ids else "Added tokens"
        return Boundary(left, right, stage, [added, " is cut out before the model sees the text."])
    model = tokenizer.model
    reason: Line = ["These are in two words, and each word is cut up on its own."]
    if (rank := model.rank(left, right)) is not None:
        reason = [
            f"Merge {rank + 1:,} would join them into ",
            model.merges[rank].id,
            ", but pre-tokenization put them in two words.",
        ]
    return Boundary(left, right, "Pre-tokenization", reason)


def _inside(
    tokenizer: Tokenizer, whole: Tokenizer, focus: Focus
) -> Callable[[int, int, int], Line]:
    """Make a function that explains a cut between two tokens of one word."""
    model, word = tokenizer.model, str(focus.word)
    if isinstance(model, WordPiece):
        return lambda left, *_: [left, " is the longest token that fits from its start."]
    if isinstance(model, Unigram) and len(focus.whole) > 1:
        pieces, around = model.cut(word), detours(model, word, focus)
        return lambda _left, _right, at: _path_reason(around, pieces[at].start)
    return lambda left, right, _: _merge_reason(tokenizer, whole, left, right)


def _merge_reason(tokenizer: Tokenizer, whole: Tokenizer, left: int, right: int) -> Line:
    if tokenizer.unknown_id in (left, right):
        return ["A character that the vocabulary lacks merges with nothing."]
    if (rank := whole.model.rank(left, right)) is not None:
        return [f"Merge {rank + 1:,} would join them, but it is past the merges in use."]
    return ["The tokenizer has learned no merge for these two."]


def _path_reason(around: dict[int, Detour | None], cut: int) -> Line:
    if cut not in around:
        return ["This character has no token, so it is spelled a byte at a time."]
    if (detour := around[cut]) is None:
        return ["No token of the vocabulary spans this place."]
    score = (
        "is just as likely, and loses the tie"
        if detour.loss < TIE
        else f"scores {detour.loss:.3g} lower"
    )
    return ["The best path with no cut here, through ", detour.token, f", {score}."]
