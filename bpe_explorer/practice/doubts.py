"""Why a row that is not the top pair may be a misreading, and not the student's mistake."""

from collections.abc import Collection
from typing import Literal

import regex

from bpe_explorer.answers.count_lines import without_marker
from bpe_explorer.answers.reading import Row, shape_of
from bpe_explorer.answers.spelling import spellings
from bpe_explorer.practice.token_names import TokenNames

AS_IN_THE_CORPUS = "Write each token plainly, in the case that the text has: A is not a."
LIKE_THE_OTHERS = "If it is no merge, delete it. If it is, write it like the others."
COUNT_OR_ID = "Its number may be a count or an id. Write a count as (count 9), and leave ids out."
IF_IT_IS_WORKING = {
    "count": "It may be one of the pair counts, and not a merge. "
    "Number each merge, as in 2. e + s, or delete the counts.",
    "word": f"It may show a word's tokens. {LIKE_THE_OTHERS}",
}

Numbers = Literal["counts", "unclear"] | int  # ranks or ids go by their first


def may_be_working(row: Row, words: Collection[str]) -> bool:
    """What looks like a word is one if the corpus has it, or it is named, as in `bug: b ug`."""
    if row.may_be != "word":
        return bool(row.may_be)
    left, right, token = row.cells[:3]
    texts = {each.decode(errors="replace") for each in spellings(left + right)}
    texts |= {without_marker(each)[0] for each in texts}
    is_named = bool(token) and "+" not in row.written
    return is_named or any(each in words or f" {each}" in words for each in texts)


def kind_of_numbers(rows: list[Row], step: int, count: int, base: int) -> Numbers:
    """What a list's bare numbers are, by the first, whose pair occurs `count` times."""
    row, number = rows[step], int(rows[step].cells[4])
    later = enumerate((each.cells[4:] for each in rows[step + 1 : step + 3]), start=number + 1)
    rises = [cells == (str(due),) for due, cells in later if any(cells)]
    if number - step in (0, 1, base, base + 1, 256, 257) and (number != count or any(rises[:1])):
        return number - step
    # Each next number that is one higher is a sign of ids, and so is a label. One may be chance.
    label = rf"(?i)(?:\b(?:id|idx|index|rank|token)\W{{0,3}}|[→>] ?){number}\b|\b{number}: ?\("
    signs = len(rises) + bool(regex.search(label, row.written)) if all(rises) else 0
    if signs > 1:
        return number - step
    return "unclear" if signs and (rises or number != count) else "counts"


def plainly(cell: str) -> list[str]:
    """Without the capitals that a phone or Word adds, and without emphasis.

    >>> plainly("<Ug>")
    ['<Ug>', '<ug>', 'ug']
    """
    return [cell, cell.lower(), cell.lower().strip("_*<>[]") or cell]


def has_stray_sign(cell: str, names: TokenNames, in_corpus: set[int]) -> bool:
    """A sign that is in no token came from the way of writing."""
    if in_corpus & {*names.all_meanings(cell)}:
        return False
    bare = regex.sub(r"</?\w+>|⟨.*⟩| ", "", cell)
    signs = regex.findall(r"[^\p{L}\p{N}\p{M}␣↵⇥_\p{So}]", bare)
    return any(not in_corpus & {*names.all_meanings(sign)} for sign in {*signs})


def is_foreign(row: Row, words: Collection[str]) -> bool:
    """Whether the row has a letter or digit that the corpus lacks, as the header `L,R` may."""
    return bool({*regex.findall(r"[A-Za-z0-9]", "".join(row.cells[:2]))} - {*"".join(words)})


def is_odd_one_out(row: Row, rows: list[Row]) -> bool:
    """A first or last line that is laid out unlike all others: a title, or an encoded word."""
    shapes = {shape_of(other.written) for other in rows if other is not row}
    shape = shape_of(row.written)
    is_like_a_word = row.may_be == "word" and len("".join(row.cells[:2])) > 2
    is_afterword = row is rows[-1] and len(rows) > 2 and ({*shape} & {*"([:="} or is_like_a_word)
    return bool(row is rows[0] or is_afterword) and len(shapes) == 1 and shape not in shapes


def is_written_twice(row: Row, before: Row) -> bool:
    """The same line again, step number and all."""
    is_again = row.line > before.line and row.written == before.written
    return is_again and bool(regex.match(r"\D{0,12}\d+[.:)]", row.written))


def may_name_the_marker(cell: str, words: Collection[str]) -> bool:
    """
    >>> may_name_the_marker("tEOW", ["newest"]), may_name_the_marker("ST", ["NEWEST"])
    (True, False)
    """
    name = regex.search(r"([A-Z]{3,})>?$", cell)
    return bool(name and not any(name[1] in word for word in words))
