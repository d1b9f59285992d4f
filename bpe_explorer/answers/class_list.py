"""A class's answers, in the CSV file that a web form or a spreadsheet exports."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bpe.errors import InputError
from bpe_explorer.answers.tables import find_table

MOST_STUDENTS = 500

# What a column holds, and a regular expression for a part of its heading.
ROLES = {
    "Student": r"student|name|pupil|e-?mail",
    "Sheet": r"sheet|seed",
    "Exercise 1": r"\b(?:exercise|ex|question|q|task|merges)[\W_]*1(?!\d)",
    "Exercise 2": r"\b(?:exercise|ex|question|q|task|merges)[\W_]*2(?!\d)",
}
# The columns that a quiz in Microsoft Forms or Google Forms adds to each question.
_GRADING = r"^(?:points|feedback) - |\[(?:score|feedback)\]$"


class ClassList(NamedTuple):
    header: list[str]
    rows: dict[int, list[str]]  # by their numbers in a spreadsheet


def read_class_list(text: str) -> ClassList:
    """Read the rows under the header, which may have a title above it."""
    quoted = ",;\t|"
    table = find_table(text, _names_columns, quoted) or find_table(text, _is_wide, quoted)
    if not table:
        raise InputError(
            "This file is not a table. Its first row should name the columns, as in "
            f"{', '.join(ROLES)}."
        )
    _, header, rows = table
    if not rows:
        raise InputError("This file has a header, but no answers under it.")
    if len(rows) > MOST_STUDENTS:
        raise InputError(f"This file has {len(rows):,} rows, and the app takes {MOST_STUDENTS:,}.")
    headings = [" ".join(heading.split()) for heading in header.cells]
    return ClassList(headings, {row.number: row.cells for row in rows})


def _names_columns(cells: list[str], delimiter: str) -> bool:
    return delimiter != " " and sum(map(bool, suggest_columns(cells).values())) > 1


def _is_wide(cells: list[str], delimiter: str) -> bool:
    """Tell a header in another language from a title. The teacher then chooses the columns."""
    return delimiter != " " and sum(map(bool, cells)) > 2


def suggest_columns(header: Sequence[str]) -> dict[str, list[int]]:
    """Return the columns for each role, or none where the headings leave that unclear.

    >>> list(suggest_columns(["Time", "Name", "Sheet no.", "Q1 merges", "Q2 a", "Q2 b"]).values())
    [[1], [2], [3], []]
    """
    found: dict[str, list[int]] = {}
    left = {at: h for at, h in enumerate(map(str.lower, header)) if not re.search(_GRADING, h)}
    for role in reversed(ROLES):  # "Exercise 1 on your sheet" is an exercise
        columns = [at for at, heading in left.items() if re.search(ROLES[role], heading)]
        of_merges = [at for at in columns if "merge" in left[at]]
        found[role] = columns if role == "Student" or len(columns) == 1 else of_merges
        left = {at: heading for at, heading in left.items() if at not in columns}
    return {role: found[role] for role in ROLES}
