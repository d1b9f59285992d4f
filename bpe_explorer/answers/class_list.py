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
    # A form's "Question 1" may ask for anything, so it is not taken for an exercise.
    "Exercise 1": r"\b(?:exercise|ex|task)[\W_]*1(?!\d)",
    "Exercise 2": r"\b(?:exercise|ex|task)[\W_]*2(?!\d)",
}
# The columns that a quiz in Microsoft Forms or Google Forms adds to each question.
_GRADING = r"^(?:points|feedback) - |\[(?:score|feedback)\]$"


class ClassList(NamedTuple):
    header: list[str]
    rows: dict[int, Sequence[str]]  # by their numbers in a spreadsheet

    def cell(self, row: int, column: int) -> str:
        """Return an answer, or nothing. Moodle writes a dash for none."""
        written = "".join(self.rows[row][column : column + 1]).strip()
        return "" if written == "-" else written

    def first_answer(self, column: int) -> str:
        return next(filter(None, (self.cell(row, column) for row in self.rows)), "")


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
    return ClassList(headings, {row.line: row.cells for row in rows})


def _names_columns(cells: Sequence[str], delimiter: str) -> bool:
    return delimiter != " " and sum(bool(_roles_of(cell)) for cell in cells) > 1


def _is_wide(cells: Sequence[str], delimiter: str) -> bool:
    """Tell a header in another language from a title. The teacher then chooses the columns."""
    return delimiter != " " and sum(map(bool, cells)) > 2


def _roles_of(heading: str) -> list[str]:
    if re.search(_GRADING, heading.lower()):
        return []
    return [role for role, pattern in ROLES.items() if re.search(pattern, heading.lower())]


def suggest_columns(header: Sequence[str]) -> dict[str, list[int]]:
    """Return for each role its column, if just one heading fits it, and that fits no other role.

    >>> list(suggest_columns(["Name", "Sheet no.", "Ex. 1", "Ex. 2 a", "Ex. 2 b"]).values())
    [[0], [1], [2], []]
    """
    roles = list(map(_roles_of, header))
    fitting = {role: [at for at, each in enumerate(roles) if role in each] for role in ROLES}
    return {
        role: columns if len(columns) == 1 and roles[columns[0]] == [role] else []
        for role, columns in fitting.items()
    }
