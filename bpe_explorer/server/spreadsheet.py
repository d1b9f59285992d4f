"""CSV files that a spreadsheet opens as they were meant."""

import csv
import io
from collections.abc import Iterable
from functools import cache
from itertools import chain

import regex

_MONTH = "jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_NOT_READ_AS_TEXT = regex.compile(
    rf"""\s*[-=+@#']  # a formula, an error, or our own apostrophe
    | (?:true|false)$
    | (?=\D*\d) (?:[\d\s\p{{P}}\p{{Sc}}+] | (?:{_MONTH})[a-z]*+ | e | [ap]m?)++$  # a number or date
    """,
    regex.IGNORECASE | regex.VERBOSE,
)


def as_text(cell: str) -> str:
    """Put an apostrophe before all that a spreadsheet might take for a formula, number or date.

    >>> [as_text(cell) for cell in ("low", "GPT-2", "=", "+1", "007", "May1", "TRUE")]
    ['low', 'GPT-2', "'=", "'+1", "'007", "'May1", "'TRUE"]
    """
    return f"'{cell}" if _NOT_READ_AS_TEXT.match(cell) else cell


def to_csv(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    """Write a CSV file in which text stays text.

    It is quoted, so that `;` splits no cell, and has a BOM, without which Excel misreads UTF-8.
    """
    file, text = io.StringIO(), cache(as_text)  # a token stands in many rows
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(
        [text(cell) if isinstance(cell, str) else cell for cell in row]
        for row in chain([columns], rows)
    )
    return file.getvalue().encode("utf-8-sig")
