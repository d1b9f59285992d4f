"""Why anyone should care: a real model's tokens."""

import streamlit as st

from bpe.app.learn.cases import MODEL, opening
from bpe.app.picker.view.models import open_one
from bpe.app.stepper.bundles import figure_bundle
from bpe.app.stepper.view import show_figures

CASES = figure_bundle("cases", "learn/web/cases.css", "learn/web/cases.js")


def show_opening() -> None:
    if model := open_one(MODEL):
        figures, cases = opening(model)
        show_figures(*figures, cases, key="cases", bundle=CASES)
    else:
        st.caption("The examples of a real model need it. The rest of the lesson does not.")
