"""Marks for a class's worksheets, by the judge that checks one student's homework."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bpe.errors import InputError
from bpe_explorer.answers.class_list import ClassList
from bpe_explorer.answers.merge_list import read_merge_list
from bpe_explorer.answers.reading import Entry, quote
from bpe_explorer.practice.exercises import MERGES, SHEET_PARTS, Exercise, OnSheet
from bpe_explorer.practice.homework import HOW_TO_WRITE, check_homework
from bpe_explorer.tokens.cards import as_text

Columns = Mapping[str, Sequence[int]]  # by the roles of `class_list.ROLES`
LONGEST_ANSWER = 2000  # characters
# A comma between two merges: not inside a pair's brackets, and not before a count.
_COMMA = re.compile(r",(?![^()\[\]]*[)\]])(?!\s*\d+\s*(?:,|$))")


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

    @property
    def total(self) -> int | None:
        """The right steps of all exercises, unless a part of the row could not be read."""
        steps = [mark.right_steps for mark in self.marks.values()]
        return None if None in steps else sum(filter(None, steps))

    @property
    def notes(self) -> str:
        notes = (f"Exercise {part}: {mark.note}" for part, mark in self.marks.items() if mark.note)
        return self.problem or " ".join(notes)


def mark_class(answers: ClassList, columns: Columns) -> list[StudentMarks]:
    """Mark each exercise that has a column."""
    parts = [part for part in SHEET_PARTS if columns[f"Exercise {part}"]]
    if len(columns["Sheet"]) != 1 or not parts:
        raise InputError("Choose the column with the sheet number, and those with the merges.")

    def mark_row(number: int, row: list[str]) -> StudentMarks:
        def cells(role: str) -> list[str]:
            return [row[at].strip() for at in columns[role] if at < len(row) and row[at].strip()]

        student, written = " ".join(cells("Student")), "".join(cells("Sheet"))
        sheet, problem = _sheet_number(written), ""
        answered = {part: "\n".join(cells(f"Exercise {part}")) for part in parts}
        if not any(answered.values()):  # such as a row of totals
            problem = "This row has no answers."
        elif "".join(row[len(answers.header) :]).strip():
            problem = "This row has more cells than the header. Put each answer in one cell."
        elif sheet is None:
            problem = f"“{quote(written)}” is no sheet number." if written else "No sheet is named."
        if sheet is None or problem:
            return StudentMarks(number, student, sheet, dict.fromkeys(parts, Mark(None)), problem)
        marks = {
            part: mark_answer(answered[part], OnSheet(sheet, part).exercise()) for part in parts
        }
        return StudentMarks(number, student, sheet, marks)

    return [mark_row(number, row) for number, row in answers.rows.items()]


def _sheet_number(cell: str) -> int | None:
    """Read `7`, `Sheet 7`, or `7.0` as a spreadsheet may write it."""
    found = re.fullmatch(r"(?:[^\W\d]|[ #.:'])*+(\d{1,9})(?:[.,]00?)?", cell)
    return int(found[1]) if found else None


def mark_answer(answer: str, task: Exercise) -> Mark:
    """Count the right steps before the first wrong one. Merges past the last asked do not count."""
    if not answer:
        return Mark(0, note="There is no answer.")
    if len(answer) > LONGEST_ANSWER:
        return Mark(None, note=f"The answer is too long for {MERGES} merges.")
    entries = _entries(answer)[:MERGES]
    verdict, notation, right_steps, _ = check_homework(entries, task.corpus.text, task.run.settings)
    said = " ".join(as_text(notation, line) for line in verdict.lines)
    if verdict.outcome == "unread":
        return Mark(None, note=said.replace(HOW_TO_WRITE, "").strip() or "It holds no merges.")
    if verdict.outcome == "wrong":
        return Mark(right_steps, right_steps + 1, said)
    return Mark(right_steps, note=f"It stops after step {right_steps}." * (right_steps < MERGES))


def _entries(answer: str) -> list[Entry]:
    """Read merges on lines, or with semicolons or commas between them, as in a one-line field.

    No token of a worksheet holds either sign.
    """

    def is_read(text: str) -> bool:
        entries = read_merge_list(text).rows
        return all(entry.cells and "," not in "".join(entry.cells) for entry in entries)

    if not is_read(answer := answer.replace(";", "\n")):
        lines = answer.split("\n")
        answer = "\n".join(each if is_read(each) else _COMMA.sub("\n", each) for each in lines)
    return read_merge_list(answer).rows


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
