"""Predict merges, encode by hand, check homework and print worksheets."""

import streamlit as st

from bpe.app.practice import view as drills
from bpe.app.shell.view import enter_page, masthead

DRILLS = {
    "predict": ("Predict the merge", drills.predict),
    "encode": ("Encode by hand", drills.encode_by_hand),
    "homework": ("Check my homework", drills.homework),
    "worksheet": ("Worksheet", drills.worksheet),
}

space = enter_page()
masthead(space, "Now do it by hand", uses_corpus=space.scene.drill != "worksheet")
names = {title: name for name, (title, _) in DRILLS.items()}
st.session_state["drill"] = DRILLS[space.scene.drill][0]
tabs = st.tabs(
    list(names),
    key="drill",
    on_change=lambda: setattr(space.scene, "drill", names[st.session_state["drill"]]),
)
with tabs[list(DRILLS).index(space.scene.drill)]:
    DRILLS[space.scene.drill][1](space)
