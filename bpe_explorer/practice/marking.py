"""Marks for a class's worksheets, by the judge that checks one student's homework."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bpe.errors import InputError
from bpe_explorer.answers.class_list import ClassList
from bpe_explorer.answers.merge_list import read_merge_list
from bpe_explorer.answers.reading import quote
from bpe_explorer.practice.exercises import MERGES, SHEET_PARTS, OnSheet, Task
from bpe_explorer.practice.homework import HOW_TO_WRITE, check_homework
from bpe_explorer.tokens.cards import as_text

Columns = Mapping[str, Sequence[int]]  # by the roles of `class_list.ROLES`
LONGEST_ANSWER = 2000  # characters


class Mark(NamedTuple):
    """One exercise of one student."""

    right_steps: int | None  # None if the answer could not be read
    first_wrong: int | None = None
    note: str = ""


class StudentMarks(NamedTuple):
    cells: dict[str, object]  # of the table of marks, by heading
    has_total: bool
    has_namesake: bool


def parts_in(columns: Columns) -> list[int]:
    return [part for part in SHEET_PARTS if columns[f"Exercise {part}"]]


def mark_class(answers: ClassList, columns: Columns) -> list[StudentMarks]:
    """Mark each exercise that has a column."""
    parts = parts_in(columns)
    if len(columns["Sheet"]) != 1 or not parts:
        raise InputError("Choose one column with the sheet number, and those with the merges.")

    def cells(row: int, role: str) -> list[str]:
        return list(filter(None, (answers.cell(row, column) for column in columns[role])))

    names = {row: " ".join(cells(row, "Student")) for row in answers.rows}
    plain_names = {row: name.casefold().split() for row, name in names.items() if name}

    def mark_row(row: int) -> StudentMarks:
        written = "".join(cells(row, "Sheet"))
        sheet, problem = _sheet_number(written), ""
        answered = {part: "\n".join(cells(row, f"Exercise {part}")) for part in parts}
        if not any(answered.values()):  # such as a row of totals
            problem = "This row has no answers."
        elif "".join(answers.rows[row][len(answers.header) :]).strip():
            problem = "This row has more cells than the header. Put each answer in one cell."
        elif sheet is None:
            problem = f"“{quote(written)}” is no sheet number." if written else "No sheet is named."
        marks = dict.fromkeys(parts, Mark(None))
        if sheet is not None and not problem:
            marks = {p: mark_answer(answered[p], OnSheet(sheet, p).exercise()) for p in parts}
        namesakes = (other for other, name in plain_names.items() if name == plain_names.get(row))
        also_in = next((other for other in namesakes if other != row), None)
        steps = [mark.right_steps for mark in marks.values()]
        total = None if None in steps else sum(filter(None, steps))
        shown: dict[str, object] = {"Row": row, "Student": names[row], "Sheet": sheet}
        shown[f"Right steps of {MERGES * len(parts)}"] = total
        notes = [problem, f"This student is also in row {also_in}." if also_in else ""]
        for part, (right, first_wrong, note) in marks.items():
            shown |= {f"Ex. {part} right": right, f"Ex. {part} first wrong": first_wrong}
            notes.append(note and f"Exercise {part}: {note}")
        shown["Notes"] = " ".join(filter(None, notes))
        return StudentMarks(shown, total is not None, also_in is not None)

    return list(map(mark_row, answers.rows))


def _sheet_number(cell: str) -> int | None:
    """Read `7`, `Sheet 7`, or `7.0` as a spreadsheet may write it."""
    found = re.fullmatch(r"(?:[^\W\d]|[ #.:'])*+(\d{1,9})(?:[.,]00?)?", cell)
    return int(found[1]) if found else None


def mark_answer(answer: str, task: Task) -> Mark:
    """Count the right steps before the first wrong one. Merges past the last asked do not count."""
    if not answer:
        return Mark(0, note="There is no answer.")
    if len(answer) > LONGEST_ANSWER:
        return Mark(None, note=f"The answer is too long for {MERGES} merges.")
    entries = read_merge_list(answer).rows[:MERGES]
    verdict, notation, right_steps, _ = check_homework(entries, task.corpus.text, task.run.settings)
    said = " ".join(as_text(notation, line) for line in verdict.lines)
    if verdict.outcome == "unread":
        return Mark(None, note=said.replace(HOW_TO_WRITE, "").strip() or "It holds no merges.")
    if verdict.outcome == "wrong":
        return Mark(right_steps, right_steps + 1, said)
    return Mark(right_steps, note=f"It stops after step {right_steps}." * (right_steps < MERGES))
