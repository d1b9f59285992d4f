"""The merge list for a spreadsheet."""

from collections.abc import Sequence

import regex

from bpe.app.server.spreadsheet import to_csv
from bpe.app.stepper.notation import Lexicon
from bpe.model import Merge


def merges_csv(merges: Sequence[Merge], lexicon: Lexicon) -> bytes:
    columns = ["step", "left", "right", "token", "left_id", "right_id", "id", "count"]
    rows = [
        (step, *(_as_text(lexicon.label(token)) for token in merge[:3]), *merge)
        for step, merge in enumerate(merges, start=1)
    ]
    return to_csv(columns, rows)


def _as_text(cell: str) -> str:
    """An apostrophe goes before all that a spreadsheet might take for a formula, number or date.

    >>> [_as_text(cell) for cell in ("low", "=", "+1", "007", "May1", "TRUE")]
    ['low', "'=", "'+1", "'007", "'May1", "'TRUE"]
    """
    is_safe = regex.fullmatch(r"(?i)(?!(?:true|false)$)(?:[␣↵⇥⟨].*|\p{L}\P{N}*)", cell)
    return cell if is_safe else f"'{cell}"
