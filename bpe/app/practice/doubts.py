"""Why a row that is not the top pair may be a misreading, and not the student's mistake."""

from collections.abc import Collection

import regex

from bpe.app.answers.reading import Row, shape_of
from bpe.app.practice.token_names import TokenNames

AS_IN_THE_CORPUS = "Write each token plainly, in the case that the text has: A is not a."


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
    is_afterword = row is rows[-1] and len(rows) > 2 and bool({*shape} & {*"([:="})
    return (row is rows[0] or is_afterword) and len(shapes) == 1 and shape not in shapes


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
