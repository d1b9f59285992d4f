"""Decoding by hand: reading a list of ids, and unfolding each into base symbols."""

from collections.abc import Sequence

import regex

from bpe.app.stepper.figures import Figure
from bpe.app.stepper.notation import Lexicon, visible
from bpe.errors import InputError

LONGEST_STAGE = 40  # ids

_NUMPY_SCALAR = regex.compile(r"\bnp\.u?int\d+")
_FIRST_LIST = regex.compile(r"\[[\[\](),;\s0-9-]*\]")


def read_ids(text: str) -> list[int]:
    """Ids as people copy them.

    >>> read_ids("tensor([[257, 259],\\n 32 -1])")
    [257, 259, 32, -1]
    """
    text = _NUMPY_SCALAR.sub("", text).replace("−", "-")
    if regex.search(r"\p{L}", text) and (listed := _FIRST_LIST.search(text)):
        text = listed[0]  # what Python prints around it is no id
    items = regex.findall(r"""[^\s,;，、\[\](){}'"`]+""", text.strip().removesuffix("."))
    for item in items:
        if not regex.fullmatch(r"-?[0-9]{1,18}", item):
            raise InputError(
                f"{visible(item[:30])} is not an id. Ids are whole numbers, "
                "separated by commas, spaces or line breaks."
            )
    return [int(item) for item in items]


def unfold(token: int, lexicon: Lexicon) -> list[str]:
    """The id, then with one more layer of merges undone each time. Ends in … if it grows long."""
    parts: list[int | str] = [token]
    stages = [str(token)]
    while any(isinstance(part, int) and lexicon.parents(part) for part in parts):
        undone: list[int | str] = []
        for part in parts:
            if isinstance(part, int) and (parents := lexicon.parents(part)):
                undone += "(", parents[0], ", ", parents[1], ")"
            else:
                undone.append(part)
        parts = undone
        if sum(isinstance(part, int) for part in parts) > LONGEST_STAGE:
            return [*stages, "…"]
        stages.append("".join(map(str, parts)))
    return stages


def unfolding(ids: Sequence[int], lexicon: Lexicon) -> Figure:
    rows = [(token, unfold(token, lexicon)) for token in ids]
    return {"kind": "unfolding", "rows": rows, "cards": lexicon.cards(set(ids))}
