"""Worksheets to print, with a preview."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from bpe.errors import InputError
from bpe_explorer.practice.worksheet import answer_key, preview, worksheets
from bpe_explorer.server.files import download
from bpe_explorer.server.session import kept
from bpe_explorer.server.widgets import showing_field, showing_number

LAST_SEED = 999_999
MOST_SHEETS = 200


@dataclass
class WorksheetOrder:
    first: int = 1
    sheets: int = 1
    shows_answers: bool = False

    def __post_init__(self) -> None:
        if not (0 <= self.first <= LAST_SEED and 1 <= self.sheets <= MOST_SHEETS):
            raise InputError("No such worksheets.")


def worksheet() -> None:
    order = kept(WorksheetOrder)
    controls, paper = st.columns([1, 2], gap="medium")
    with controls:
        with st.container(horizontal=True, gap="xsmall"):
            first = showing_number("first_seed", order.first, partial(setattr, order, "first"))
            count = showing_number("sheet_count", order.sheets, partial(setattr, order, "sheets"))
            st.number_input("First seed", 0, LAST_SEED, width=160, **first)
            st.number_input("Sheets, each different", 1, MOST_SHEETS, width=160, **count)
        seeds = range(order.first, order.first + order.sheets)
        which = f"{seeds[0]}" if len(seeds) == 1 else f"{seeds[0]}-{seeds[-1]}"
        with st.container(horizontal=True, gap="xsmall"):
            sheets, key = f"bpe-worksheet-{which}.html", f"bpe-answer-key-{which}.html"
            download(sheets, worksheets(seeds), "Worksheet", type="primary", key="sheets")
            download(key, answer_key(seeds), "Answer key", key="answer_key")
        st.caption(
            "Open a file in your browser, and print it from there. Each sheet takes one page, "
            "and the same seed always gives the same sheet."
        )
        st.toggle("Answers in the preview", **showing_field(order, "shows_answers"))
    paper.html(preview(order.first, order.shows_answers))
