"""Encode's pictures as plain text."""

from bpe.app.encode.encoding import encode
from bpe.app.encode.focus import focus_on, most_telling
from bpe.app.encode.one_word import one_word
from bpe.app.picker.chosen import Chosen, Loaded
from bpe.app.stepper.notation import Lexicon


def handle(tokenizer, name="mine"):
    loaded = Loaded(tokenizer, Lexicon(tokenizer))
    return Chosen(name, name, f"test {id(tokenizer)}", lambda: loaded)


def explain(chosen, text, token=None, special_tokens=False):
    """The ladder as (label, tokens, note), and the boundaries as (tokens, stage, reason)."""
    tokenizer, lexicon = chosen.load()
    encoding = encode(tokenizer, text, special_tokens)
    token = most_telling(encoding, tokenizer) if token is None else token
    ladder, boundaries = one_word(chosen, encoding, focus_on(encoding, lexicon, token))

    def written(ids):
        return " ".join(map(lexicon.label, ids))

    rows = [
        (
            row.label,
            written(i for cell in row.cells for i in cell.ids),
            row.detail or lexicon.read_aloud(row.note),
        )
        for row in ladder.rows
    ]
    reasons = [
        (written(row[:2]), row.stage, lexicon.read_aloud(row.reason)) for row in boundaries.rows
    ]
    return rows, reasons
