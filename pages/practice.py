"""Predict merges, encode by hand, check homework and print worksheets."""

import streamlit as st

from bpe.ui import drills
from bpe.ui.shell import enter_page

DRILLS = {
    "predict": ("Predict the merge", drills.predict),
    "encode": ("Encode by hand", drills.encode_by_hand),
    "homework": ("Check my homework", drills.homework),
    "worksheet": ("Worksheet", drills.worksheet),
}

space = enter_page()
names = {title: name for name, (title, _) in DRILLS.items()}
st.session_state["drill"] = DRILLS[space.view.drill][0]
tabs = st.tabs(
    list(names),
    key="drill",
    on_change=lambda: setattr(space.view, "drill", names[st.session_state["drill"]]),
)
with tabs[list(DRILLS).index(space.view.drill)]:
    DRILLS[space.view.drill][1](space)
