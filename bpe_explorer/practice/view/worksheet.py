"""Worksheets to print, with a preview, and the upload of a class's answers."""

from functools import partial

import streamlit as st

from bpe_explorer.corpus.page_views import PracticeView
from bpe_explorer.practice.view.marking import show_marks, upload_class_file
from bpe_explorer.practice.worksheet import compact_key, preview, worksheets
from bpe_explorer.server.cache import remember
from bpe_explorer.server.files import download
from bpe_explorer.server.messages import notice
from bpe_explorer.server.navigation import app_address
from bpe_explorer.server.widgets import bind_number, copyable, popover

MOST_SHEETS = 200


def worksheet(view: PracticeView) -> None:
    controls, paper = st.columns([1, 2], gap="medium")
    with controls.container(gap="xsmall"):
        _downloads(view)
        upload_class_file()
    with paper.container(gap="xsmall"):
        show_marks()
        with st.container(key="projected_sheet", gap="xsmall"):
            # Not in the link, which a teacher may send to the class.
            st.html(preview(view.seed, st.toggle("Answers in the preview")))


def sheet_alone(view: PracticeView) -> None:
    """Show a student one sheet, with no way to its key."""
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        _number_box("Sheet", view, "seed")
        file = worksheets(range(view.seed, view.seed + 1))
        download(f"bpe-worksheet-{view.seed}.html", file, "Worksheet", key="sheets")
        st.button("More practice", on_click=setattr, args=(view, "drill", "predict"))
    with st.container(key="projected_sheet"):
        st.html(preview(view.seed, with_answers=False))


def _number_box(label: str, view: PracticeView, name: str) -> None:
    box = bind_number(name, getattr(view, name), partial(setattr, view, name))
    st.number_input(label, width=160, **box)


def _downloads(view: PracticeView) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        _number_box("First sheet", view, "seed")
        _number_box("Number of sheets", view, "sheets")
    numbers = range(view.seed, view.seed + view.sheets)
    with st.container(horizontal=True, gap="xsmall"):
        if 1 <= view.sheets <= MOST_SHEETS:
            which = f"{numbers[0]}" if len(numbers) == 1 else f"{numbers[0]}-{numbers[-1]}"
            sheets, key, table = _files(numbers)
            download(f"bpe-worksheet-{which}.html", sheets, "Worksheet", key="sheets")
            download(f"bpe-answer-key-{which}.html", key, "Answer key", key="answer_key")
            download(f"bpe-answer-key-{which}.csv", table, "Key as CSV", key="compact_key")
        else:
            notice(f"Ask for 1 to {MOST_SHEETS} sheets.")
        popover("Link for students", "students", partial(_link_for_students, view.seed))
    st.caption(
        "Each sheet is different. Open a file in your browser, and print it from there. "
        "The sheets are for practice and not for an exam, since this app solves any of them."
    )


def _link_for_students(sheet: int) -> None:
    st.caption(f"This link opens sheet {sheet} alone, without its answer key.")
    copyable(f"{app_address()}practice?drill=sheet&seed={sheet}", width=380)


@remember
def _files(numbers: range) -> tuple[str, str, bytes]:
    return worksheets(numbers), worksheets(numbers, with_answers=True), compact_key(numbers)
