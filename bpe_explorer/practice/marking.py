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
    row: int  # in the file
    student: str
    sheet: int | None
    marks: dict[int, Mark]  # by exercise
    problem: str = ""  # why the row as a whole could not be read
    also_in: int | None = None  # another row with this student's name

    @property
    def total(self) -> int | None:
        """The right steps of all exercises, unless a part of the row could not be read."""
        steps = [mark.right_steps for mark in self.marks.values()]
        return None if None in steps else sum(filter(None, steps))

    @property
    def notes(self) -> str:
        notes = [f"Exercise {part}: {mark.note}" for part, mark in self.marks.items() if mark.note]
        if self.also_in:
            notes.insert(0, f"This student is also in row {self.also_in}.")
        return " ".join([self.problem, *notes]).strip()


def mark_class(answers: ClassList, columns: Columns) -> list[StudentMarks]:
    """Mark each exercise that has a column."""
    parts = [part for part in SHEET_PARTS if columns[f"Exercise {part}"]]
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
        return StudentMarks(row, names[row], sheet, marks, problem, also_in)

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


def marks_table(students: Sequence[StudentMarks]) -> tuple[list[str], list[list[object]]]:
    """Return the headings and the rows of the table of marks."""
    parts = students[0].marks
    headings = ["Row", "Student", "Sheet", f"Right steps of {MERGES * len(parts)}"]
    for part in parts:
        headings += [f"Ex. {part} right", f"Ex. {part} first wrong"]
    rows: list[list[object]] = []
    for each in students:
        steps = [step for mark in each.marks.values() for step in mark[:2]]
        rows.append([each.row, each.student, each.sheet, each.total, *steps, each.notes])
    return [*headings, "Notes"], rows
