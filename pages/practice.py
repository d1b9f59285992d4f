"""Predict merges, encode by hand, check homework and print worksheets."""

import streamlit as st

from bpe.ui import drills
from bpe.ui.shell import enter_page

space = enter_page()
sections = {
    "Predict the merge": drills.predict,
    "Encode by hand": drills.encode_by_hand,
    "Check my homework": drills.homework,
    "Worksheet": drills.worksheet,
}
tabs = st.tabs(list(sections), key="practice_tab", on_change="rerun")
for tab, section in zip(tabs, sections.values(), strict=True):
    if tab.open:
        with tab:
            section(space)
