"""Why anyone should care: a real model's tokens."""

import streamlit as st

from bpe_explorer.learn.cases import MODEL, opening
from bpe_explorer.picker.view.models import open_one
from bpe_explorer.tokens.bundles import figure_bundle
from bpe_explorer.tokens.view import show_figures

CASES = figure_bundle("cases", "learn/web/cases.css", "learn/web/cases.js")


def show_opening() -> None:
    if model := open_one(MODEL):
        figures, cases = opening(model)
        show_figures(*figures, cases, key="cases", bundle=CASES)
    else:
        st.caption("The examples of a real model need it. The rest of the lesson does not.")
