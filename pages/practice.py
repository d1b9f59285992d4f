"""Predict merges, encode by hand, check homework, beat greedy and print worksheets."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from bpe_explorer.practice.view.by_hand import encode_by_hand
from bpe_explorer.practice.view.homework import homework
from bpe_explorer.practice.view.predict import predict
from bpe_explorer.practice.view.puzzles import puzzles
from bpe_explorer.practice.view.worksheet import worksheet
from bpe_explorer.shell.view import enter_page, masthead

space = enter_page()
# By the name in links: the tab's title, what it draws, and whether the corpus matters to it.
drills: dict[str, tuple[str, Callable[[], None], bool]] = {
    "predict": ("Predict the merge", partial(predict, space), not space.scene.exercise),
    "encode": ("Encode by hand", partial(encode_by_hand, space), not space.scene.exercise),
    "homework": ("Check my homework", partial(homework, space), not space.scene.exercise),
    "puzzle": ("Beat greedy", partial(puzzles, space.scene), False),
    "worksheet": ("Worksheet", partial(worksheet, space.scene), False),
}
title, draw, uses_corpus = drills[space.scene.drill]
masthead(space, "Now do it by hand", uses_corpus=uses_corpus)
names = {each[0]: name for name, each in drills.items()}
st.session_state["drill"] = title
tabs = st.tabs(
    list(names),
    key="drill",
    on_change=lambda: setattr(space.scene, "drill", names[st.session_state["drill"]]),
)
with tabs[list(names).index(title)]:
    draw()
