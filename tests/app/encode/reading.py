"""Encode's pictures as plain text."""

from uuid import uuid4

from bpe.notation import Notation
from bpe_explorer.encode.encoding import encode
from bpe_explorer.encode.word.focus import focus_on, most_telling
from bpe_explorer.encode.word.steps import one_word
from bpe_explorer.picker.handle import Handle
from bpe_explorer.tokens.cards import as_text


def handle(tokenizer, name="mine"):
    loaded = Notation(tokenizer)
    return Handle(name, f"test {uuid4()}", lambda: loaded, name)


def explain(chosen, text, token=None, special_tokens=False):
    """The ladder as (label, tokens, note), and the boundaries as (tokens, stage, reason)."""
    tokenizer, notation = chosen.tokenizer, chosen.notation
    encoding = encode(tokenizer, text, special_tokens)
    token = most_telling(encoding, chosen) if token is None else token
    ladder, boundaries = one_word(chosen, encoding, focus_on(encoding, notation, token))

    def written(ids):
        return " ".join(map(notation.label, ids))

    rows = [
        (
            row.label,
            written(i for cell in row.cells for i in cell.ids),
            row.detail or as_text(notation, row.note),
        )
        for row in ladder.rows
    ]
    reasons = [
        (written([row.left.id, row.right.id]), row.stage, as_text(notation, row.reason))
        for row in boundaries.rows
    ]
    return rows, reasons
