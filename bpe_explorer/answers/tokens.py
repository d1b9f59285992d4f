"""A word's tokens in a row, as typed."""

import re

import regex

from bpe_explorer.answers.literals import Group, blocks
from bpe_explorer.answers.markup import undress
from bpe_explorer.answers.reading import Reading
from bpe_explorer.answers.spelling import QUOTED, as_cell, unquoted

COLUMNS = ("Token",)

_KEPT_WHOLE = rf"(?:{QUOTED})(?!\w)|(?:⟨[^⟨⟩]{{1,400}}⟩|</?\w{{1,8}}>|\[UNK\]|U\+(?=[0-9A-F]{{4}})|"


def read_tokens(text: str, word: str) -> Reading:
    """Signs that `word` lacks can only be separators.

    >>> [row.cells[0] for row in read_tokens("lowest -> [low, est</w>]", "lowest").rows]
    ['low', 'est</w>']
    """
    reading = Reading(COLUMNS)
    for cell in _cells(text.strip(), word):
        reading.add(1, text, cell)
    return reading


def has_separators(text: str, word: str) -> bool:
    """Whether the cuts are marked by more than spaces, which may also lie inside a token."""
    return bool(_separators(text, word)) or any(
        sign in text and sign not in word for sign in "⟨'\""
    )


def _separators(text: str, word: str) -> str:
    bare = re.sub(r"</?\w{1,8}>|\[UNK\]|U\+|->", "", text)
    return "".join(sign for sign in "|,;+/-[]()" if sign in bare and sign not in word)


def _cells(text: str, word: str) -> list[str]:
    value = next(blocks([(1, text)])).value
    if isinstance(value, Group) and value.keys is None and text[0] not in word:
        items = [each for each in value.items if isinstance(each, str | bytes | int)]
        if items and items == value.items:
            return list(map(as_cell, items))
    if not set(word) & set("\\`*$>&"):
        text = undress(text)
    if not set(word) & set("→>=:"):
        text = re.split(r"→|->|=>?|:", text)[-1]
    if "." not in word:
        text = text.removesuffix(".")
    if " | " in text and "|" not in word:
        return [_unquoted(each.strip(), word) for each in text.split("|") if each.strip()]
    signs = regex.escape(_separators(text, word))
    is_spaced = not signs or not re.search(r"[89A-F][0-9A-F] [89A-F][0-9A-F]", text)
    between = signs + (r"\s" if is_spaced else "")
    found = regex.findall(rf"{_KEPT_WHOLE}[^{between}])+", text)
    if set(word) & set("'\"‘’“”"):
        found = regex.findall(rf"(?:⟨[^⟨⟩]{{1,400}}⟩|</w>|[^{between}])+", text)
    return [_unquoted(each.strip(), word) for each in found if each.strip()]


def _unquoted(cell: str, word: str) -> str:
    return cell if cell[0] in word and cell[-1] in word else unquoted(cell)
