"""Predict merges, encode by hand, check homework, beat greedy and print worksheets."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from bpe_explorer.corpus.page_views import PracticeView
from bpe_explorer.practice.view.by_hand import encode_by_hand
from bpe_explorer.practice.view.homework import homework
from bpe_explorer.practice.view.predict import predict
from bpe_explorer.practice.view.puzzles import puzzles
from bpe_explorer.practice.view.worksheet import sheet_alone, worksheet
from bpe_explorer.shell.view import enter_page, masthead

space = enter_page()
view = space.view(PracticeView)
# By the name in links: the tab's title, what it draws, and whether the corpus matters to it.
drills: dict[str, tuple[str, Callable[[], None], bool]] = {
    "predict": ("Predict the merge", partial(predict, space), not view.exercise),
    "encode": ("Encode by hand", partial(encode_by_hand, space), not view.exercise),
    "homework": ("Check my homework", partial(homework, space), not view.exercise),
    "puzzle": ("Beat greedy", partial(puzzles, view), False),
    "worksheet": ("Worksheet", partial(worksheet, view), False),
}
if view.drill == "sheet":
    masthead(space, "Now do it by hand", uses_corpus=False)
    sheet_alone(view)
else:
    title, draw, uses_corpus = drills[view.drill]
    masthead(space, "Now do it by hand", uses_corpus=uses_corpus)
    names = {each[0]: name for name, each in drills.items()}
    st.session_state["drill"] = title
    tabs = st.tabs(
        list(names),
        key="drill",
        on_change=lambda: setattr(view, "drill", names[st.session_state["drill"]]),
    )
    with tabs[list(names).index(title)]:
        draw()
