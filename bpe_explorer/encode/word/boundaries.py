"""Why two neighbouring tokens are not one: which stage cut there, and on what ground."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from bpe.notation import Notation
from bpe.tokenizer import Tokenizer
from bpe_explorer.encode.encoding import Encoding
from bpe_explorer.encode.word.focus import Focus
from bpe_explorer.tokens.cards import Cards, Line, Part, cards_of, tokens_in
from bpe_explorer.tokens.figures import Figure
from bpe_explorer.tokens.layout import MARGIN, cuts_between

Stage = Literal["Special tokens", "Added tokens", "Pre-tokenization", "Subwords"]
# Explains a cut inside a word, from the two tokens and the number of the second in its word.
Reason = Callable[[Part, Part, int], Line]


class Boundary(NamedTuple):
    left: Part
    right: Part
    stage: Stage
    reason: Line


class Boundaries(Figure, tag="boundaries"):
    rows: list[Boundary]
    cards: Cards


def boundaries(
    encoding: Encoding, focus: Focus, tokenizer: Tokenizer, notation: Notation, inside: Reason
) -> Boundaries:
    """Explain each boundary in the focus and at its ends."""
    rows = []
    for at in range(max(1, focus.tokens.start), min(focus.tokens.stop + 1, len(encoding.ids))):
        halves = _meeting_at(encoding.ids, at, notation)
        if focus.whole.start < at < focus.whole.stop:
            rows.append(Boundary(*halves, "Subwords", inside(*halves, at - focus.whole.start)))
        else:
            words = (encoding.words[encoding.word_of(each)] for each in (at - 1, at))
            added = next((word for word in words if isinstance(word, int)), None)
            rows.append(_between_words(tokenizer, *halves, added))
    cards = cards_of(notation, tokens_in([row.left, row.right, *row.reason] for row in rows))
    note = "" if rows else "The text is one token, so it is not split."
    return Boundaries(rows, cards, title="Why it is split here", note=note)


def _meeting_at(ids: Sequence[int], at: int, notation: Notation) -> tuple[Part, Part]:
    """Return the two tokens that meet at `at`, with the characters that they cut."""
    lead, trail = ids[max(0, at - 1 - MARGIN) : at - 1], ids[at + 1 : at + 1 + MARGIN]
    spelled = [notation.text_bytes(ids[at - 1]), notation.text_bytes(ids[at])]
    cuts = cuts_between(spelled, notation.text_of(lead), notation.text_of(trail))
    return Part(ids[at - 1], (cuts.get(0), cuts.get(1))), Part(ids[at], (cuts.get(1), cuts.get(2)))


def _between_words(tokenizer: Tokenizer, left: Part, right: Part, added: int | None) -> Boundary:
    if added is not None:
        stage: Stage = "Special tokens" if added in tokenizer.special_ids else "Added tokens"
        return Boundary(left, right, stage, [added, " is cut out before the rest is split."])
    model = tokenizer.model
    reason: Line = ["The tokenizer sees two words here, and cuts up each on its own."]
    if (rank := model.rank(left.id, right.id)) is not None:
        reason = [
            f"Merge {rank + 1:,} would join them into ",
            Part(model.merges[rank].id, (left.edges[0], right.edges[1])),
            ", but pre-tokenization put them in two words.",
        ]
    return Boundary(left, right, "Pre-tokenization", reason)
