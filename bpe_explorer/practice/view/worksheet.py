"""Worksheets to print, with a preview, and the upload of a class's answers."""

from functools import partial

import streamlit as st

from bpe_explorer.corpus.page_views import PracticeView
from bpe_explorer.practice.view.marking import MOST_BYTES, show_marks
from bpe_explorer.practice.worksheet import answer_key, compact_key, preview, worksheets
from bpe_explorer.server.cache import remember
from bpe_explorer.server.files import download
from bpe_explorer.server.limits import MB
from bpe_explorer.server.messages import notice
from bpe_explorer.server.widgets import bind_number

MOST_SHEETS = 200


def worksheet(view: PracticeView) -> None:
    controls, paper = st.columns([1, 2], gap="medium")
    with controls.container(gap="xsmall"):
        _downloads(view)
        answers = st.file_uploader("Mark a class's answers", max_upload_size=MOST_BYTES // MB)
        st.caption(
            "Upload a CSV file from a web form or a spreadsheet, with the columns Student, Sheet, "
            "Exercise 1 and Exercise 2. Write merges like “a + t; c + at”. Nothing is stored."
        )
    with paper.container(gap="xsmall"):
        if answers:
            show_marks(answers.getvalue())
        else:
            # Not in the link, which a teacher may send to the class.
            with st.container(key="projected_sheet", gap="xsmall"):
                st.html(preview(view.seed, st.toggle("Answers in the preview")))


def _downloads(view: PracticeView) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for name, label in ("seed", "First seed"), ("sheets", "Sheets, each different"):
            box = bind_number(name, getattr(view, name), partial(setattr, view, name))
            st.number_input(label, width=160, **box)
    seeds = range(view.seed, view.seed + view.sheets)
    with st.container(horizontal=True, gap="xsmall"):
        if 1 <= view.sheets <= MOST_SHEETS:
            which = f"{seeds[0]}" if len(seeds) == 1 else f"{seeds[0]}-{seeds[-1]}"
            sheets, key, table = _files(seeds)
            download(f"bpe-worksheet-{which}.html", sheets, "Worksheet", key="sheets")
            download(f"bpe-answer-key-{which}.html", key, "Answer key", key="answer_key")
            download(f"bpe-answer-key-{which}.csv", table, "Key as CSV", key="compact_key")
        else:
            notice(f"Ask for 1 to {MOST_SHEETS} sheets.")
    st.caption(
        "Open a file in your browser, and print it from there. A seed is the number of a "
        "sheet. The sheets are for practice and not for an exam, since this app solves any of them."
    )


@remember
def _files(seeds: range) -> tuple[str, str, bytes]:
    return worksheets(seeds), answer_key(seeds), compact_key(seeds)
