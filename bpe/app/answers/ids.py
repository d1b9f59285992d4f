"""Ids as people copy them."""

import regex

from bpe.app.stepper.notation import visible
from bpe.errors import InputError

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
