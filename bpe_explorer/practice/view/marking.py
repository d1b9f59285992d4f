"""The marks for an uploaded file. Students' names and answers go into no cache and no storage."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from html import escape

import streamlit as st

from bpe.errors import InputError
from bpe_explorer.answers.class_list import ClassList, read_class_list, suggest_columns
from bpe_explorer.answers.reading import quote
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.view.text_file import text_upload
from bpe_explorer.practice.marking import StudentMarks, mark_class, parts_in
from bpe_explorer.server.cache import digest
from bpe_explorer.server.files import download
from bpe_explorer.server.limits import MB
from bpe_explorer.server.messages import finding, notice, quiet
from bpe_explorer.server.spreadsheet import to_csv
from bpe_explorer.server.widgets import bind_widget
from bpe_explorer.tokens.wording import counted


@dataclass
class ClassFile:
    """A teacher's work, which stays in their session until another file replaces it."""

    name: str
    answers: ClassList
    columns: dict[str, list[int]]  # by role
    marks: list[StudentMarks] | None = None  # under these columns

    def choose(self, role: str, columns: list[int]) -> None:
        self.columns[role], self.marks = columns, None


def upload_class_file() -> None:
    def use(file: Corpus) -> None:
        answers, last = read_class_list(file.text), st.session_state.get("class_file")
        columns = suggest_columns(answers.header)
        if last and last.answers.header == answers.header:  # a later export of the same form
            columns = last.columns
        st.session_state["class_file"] = ClassFile(file.origin, answers, columns)

    text_upload("class", use, MB, table_label="Mark a class's answers")
    st.caption(
        "Upload a CSV file from a web form or a spreadsheet, with the columns Student, Sheet, "
        "Exercise 1 and Exercise 2. Write merges like “a + t; c + at”. It stays until you reload."
    )


def show_marks() -> None:
    if not (file := st.session_state.get("class_file")):
        return
    finding(f"These columns of {file.name} are read.", "If you choose several, they are joined.")
    _choose_columns(file)
    try:
        with st.spinner("Marking…"):
            file.marks = file.marks or mark_class(file.answers, file.columns)
        _show_table(file.marks, parts_in(file.columns))
    except InputError as error:
        notice(str(error))


def _choose_columns(file: ClassFile) -> None:
    header = file.answers.header
    names = [
        heading if heading and header.count(heading) == 1 else f"{heading} (column {at})"
        for at, heading in enumerate(header, start=1)
    ]
    with st.grid(2, min_column_width=240):
        for role, columns in file.columns.items():
            with st.container(gap="xxsmall"):
                name = f"columns_{role.replace(' ', '_')}_{digest(repr(header))}"
                st.multiselect(
                    role,
                    range(len(names)),
                    format_func=names.__getitem__,
                    placeholder="Choose a column",
                    **bind_widget(name, columns, partial(file.choose, role)),
                )
                for column in columns:
                    first = quote(file.answers.first_answer(column).replace("\n", "; "))
                    quiet(f"First answer: {first}" if first else "The column is empty.")


def _show_table(students: list[StudentMarks], parts: list[int]) -> None:
    marked = sum(each.has_total for each in students)
    exercises = " and ".join(f"Exercise {part}" for part in parts)
    finding(
        f"Marked: {exercises}, in {marked:,} of {counted(len(students), 'row')}.",
        "Steps count as right up to the first wrong one.",
    )
    headings, rows = students[0].cells, [each.cells.values() for each in students]
    # Streamlit's own tables would cut a note short, or read it as Markdown.
    lines = _cells("th", headings) + "".join(_cells("td", row) for row in rows)
    region = 'tabindex="0" role="region" aria-label="Marks"'
    st.html(f'<div class="bpe-table" {region}><table>{lines}</table></div>')
    download("bpe-marks.csv", to_csv(headings, rows), "Marks as CSV", key="marks")
    if doubtful := [each.cells for each in students if each.has_namesake or not each.has_total]:
        finding(f"Please check {counted(len(doubtful), 'row')} yourself.")
        items = (f"Row {c['Row']}, {c['Student'] or 'no name'}: {c['Notes']}" for c in doubtful)
        st.html(f"<ul>{''.join(f'<li>{escape(item)}</li>' for item in items)}</ul>")


def _cells(tag: str, row: Iterable[object]) -> str:
    texts = ("" if cell is None else escape(str(cell)) for cell in row)
    return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"
