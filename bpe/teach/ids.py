"""Decoding by hand: reading a list of ids, and unfolding each into base symbols."""

import regex

from bpe.errors import InputError
from bpe.teach.notation import Lexicon, visible

LONGEST_STAGE = 40  # ids

_WRAPPING = regex.compile(
    r"\b(?:np\.)?(?:tensor|array|u?int\d+)\(|\bdtype=[\w.]+|^\W*(?i:\w*ids?|tokens)\W?\s*[=:]"
)


def read_ids(text: str) -> list[int]:
    """Ids as people copy them.

    >>> read_ids("tensor([[257, 259],\\n 32 -1])")
    [257, 259, 32, -1]
    """
    items = regex.findall(r"""[^\s,;，、\[\](){}'"]+""", _WRAPPING.sub(" ", text).replace("−", "-"))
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
