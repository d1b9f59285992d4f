"""The marks for an uploaded file. Students' names and answers go into no cache and no storage."""

from collections.abc import Sequence
from contextlib import suppress
from html import escape

import streamlit as st

from bpe.errors import InputError
from bpe.text.reading import ENCODINGS, decode_file, read_text
from bpe_explorer.answers.class_list import ClassList, read_class_list, suggest_columns
from bpe_explorer.practice.marking import Columns, StudentMarks, mark_class, marks_table
from bpe_explorer.server import limits
from bpe_explorer.server.cache import digest
from bpe_explorer.server.files import download
from bpe_explorer.server.messages import finding, notice
from bpe_explorer.server.spreadsheet import to_csv
from bpe_explorer.tokens.wording import counted

MOST_BYTES = limits.MB
_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how .xlsx, .ods and .xls files begin


def show_marks(data: bytes) -> None:
    try:
        answers = read_class_list(_text_of(data))
        columns = _choose_columns(answers, digest(data))
        with st.spinner("Marking…"):
            students = mark_class(answers, columns)
        _show_table(students)
    except InputError as error:
        notice(str(error))


def _text_of(data: bytes) -> str:
    """Decode the file. Unless it is in UTF-8, the teacher can choose its encoding."""
    if len(data) > MOST_BYTES:
        raise InputError(f"This file is {len(data):,} bytes, and the app takes {MOST_BYTES:,}.")
    if data.startswith(_WORKBOOKS):
        raise InputError("This is a spreadsheet's own file. Save it as CSV, and upload that.")
    encoding = None
    with suppress(InputError):
        text, encoding = decode_file(data)
        if encoding == "utf-8":
            return text
    chosen = st.selectbox(
        "The file's encoding, which decides how names are spelled",
        list(ENCODINGS),
        list(ENCODINGS).index(encoding) if encoding in ENCODINGS else None,
        format_func=ENCODINGS.__getitem__,
        key=f"encoding_{digest(data)}",
    )
    if not chosen:
        raise InputError("This file is not in UTF-8. Choose its encoding, or save it as CSV UTF-8.")
    return read_text(data, chosen)


def _choose_columns(answers: ClassList, file_key: str) -> Columns:
    """Show which columns are read, and ask for those that the headings leave unclear."""
    suggested = suggest_columns(answers.header)
    names = [
        heading if heading and answers.header.count(heading) == 1 else f"{heading} (column {at})"
        for at, heading in enumerate(answers.header, start=1)
    ]
    is_unclear = not all(suggested.values())
    with st.expander("Which columns are read", is_unclear), st.grid(2, min_column_width=240):
        return {
            role: st.multiselect(
                role,
                range(len(names)),
                columns,
                format_func=names.__getitem__,
                key=f"columns_{role}_{file_key}",
            )
            for role, columns in suggested.items()
        }


def _show_table(students: list[StudentMarks]) -> None:
    unread = [each for each in students if each.total is None]
    finding(
        f"Marked: {len(students) - len(unread):,} of {counted(len(students), 'row')}.",
        "Steps count as right up to the first wrong one.",
    )
    headings, rows = marks_table(students)
    # Streamlit's own tables would cut a note short, or read it as Markdown.
    lines = _cells("th", headings) + "".join(_cells("td", row) for row in rows)
    region = 'tabindex="0" role="region" aria-label="Marks"'
    st.html(f'<div class="bpe-table" {region}><table>{lines}</table></div>')
    download("bpe-marks.csv", to_csv(headings, rows), "Marks as CSV", key="marks")
    if unread:
        finding(
            f"{counted(len(unread), 'row')} could not be read.",
            "Correct the file, or mark by hand.",
        )
        items = (f"Row {each.row}, {each.student or 'no name'}: {each.notes}" for each in unread)
        st.html(f"<ul>{''.join(f'<li>{escape(item)}</li>' for item in items)}</ul>")


def _cells(tag: str, row: Sequence[object]) -> str:
    texts = ("" if cell is None else escape(str(cell)) for cell in row)
    return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"
