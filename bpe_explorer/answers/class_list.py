"""A class's answers, in the CSV file that a web form or a spreadsheet exports."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from bpe.errors import InputError

MOST_STUDENTS = 500
ROWS_ABOVE_HEADER = 20

# What a column holds, and a regular expression for a part of its heading.
ROLES = {
    "Student": r"student|name|pupil|e-?mail",
    "Sheet": r"sheet|seed",
    "Exercise 1": r"\b(?:exercise|ex|question|q|task|merges)[\W_]*1(?!\d)",
    "Exercise 2": r"\b(?:exercise|ex|question|q|task|merges)[\W_]*2(?!\d)",
}


class ClassList(NamedTuple):
    header: list[str]
    rows: dict[int, list[str]]  # by their numbers in a spreadsheet


def read_class_list(text: str) -> ClassList:
    """Read the rows under the header, which may have a title above it."""
    delimiter, above = _find_header(text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        header, *rest = islice(reader, above, None)
    except csv.Error:
        raise InputError(
            f"Line {reader.line_num:,} cannot be read as CSV. A quotation mark on it or before it "
            "may be out of place. Export the file again."
        ) from None
    rows = {number: row for number, row in enumerate(rest, above + 2) if "".join(row).strip()}
    if not rows:
        raise InputError("This file has a header, but no answers under it.")
    if len(rows) > MOST_STUDENTS:
        raise InputError(f"This file has {len(rows):,} rows, and the app takes {MOST_STUDENTS:,}.")
    return ClassList([" ".join(heading.split()) for heading in header], rows)


def _find_header(text: str) -> tuple[str, int]:
    """Return the delimiter, and how many rows stand above the header.

    The header is the row that names the most columns, or else the first with three cells.
    """
    candidates = []
    for delimiter in ",;\t|":
        rows = csv.reader(io.StringIO(text[: csv.field_size_limit()]), delimiter=delimiter)
        for above, row in enumerate(islice(rows, ROWS_ABOVE_HEADER)):
            named = {columns[0] for columns in suggest_columns(row).values() if columns}
            if (width := sum(bool(cell.strip()) for cell in row)) > 1:
                merit = len(named) if len(named) > 1 else 0, width > 2, -above, width
                candidates.append((merit, delimiter, above))
    if not candidates:
        raise InputError(
            "This file is not a table. Its first row should name the columns, as in "
            f"{', '.join(ROLES)}."
        )
    return max(candidates)[1:]


def suggest_columns(header: Sequence[str]) -> dict[str, list[int]]:
    """Return the columns for each role, or none where the headings leave that unclear.

    >>> list(suggest_columns(["Time", "Name", "Sheet no.", "Q1 merges", "Q2 a", "Q2 b"]).values())
    [[1], [2], [3], []]
    """
    found: dict[str, list[int]] = {}
    left = dict(enumerate(heading.lower() for heading in header))
    for role in reversed(ROLES):  # "Exercise 1 on your sheet" is an exercise
        columns = [at for at, heading in left.items() if re.search(ROLES[role], heading)]
        of_merges = [at for at in columns if "merge" in left[at]]
        found[role] = columns if role == "Student" or len(columns) == 1 else of_merges
        left = {at: heading for at, heading in left.items() if at not in columns}
    return {role: found[role] for role in ROLES}
