"""Predict merges, encode by hand, check homework, beat greedy and print worksheets."""

from collections.abc import Callable

import streamlit as st

from bpe_explorer.corpus.page_views import PracticeView
from bpe_explorer.practice.view.by_hand import encode_by_hand
from bpe_explorer.practice.view.homework import homework
from bpe_explorer.practice.view.predict import predict
from bpe_explorer.practice.view.puzzles import puzzles
from bpe_explorer.practice.view.worksheet import sheet_alone, worksheet
from bpe_explorer.server.widgets import bind_field, page_tabs
from bpe_explorer.shell.view import enter_page, masthead

space = enter_page()
view = space.view(PracticeView)
# By the name in links: the tab's title, and what it draws.
drills: dict[str, tuple[str, Callable[[], None]]] = {
    "predict": ("Predict the merge", lambda: predict(space)),
    "encode": ("Encode by hand", lambda: encode_by_hand(space)),
    "homework": ("Check my homework", lambda: homework(space)),
    "puzzle": ("Beat greedy", lambda: puzzles(view)),
    "worksheet": ("Worksheet", lambda: worksheet(view)),
}
uses_corpus = view.drill in ("predict", "encode", "homework") and not view.exercise
masthead(space, "Now do it by hand", uses_corpus=uses_corpus)
if view.drill == "sheet":
    sheet_alone(view)
else:
    titles = {name: title for name, (title, _) in drills.items()}
    page_tabs("Drill", titles, **bind_field(view, "drill"))
    with st.container(key=f"drill_{view.drill}"):
        drills[view.drill][1]()
