"""A guided path in five chapters, on words that the reader can edit."""

from itertools import pairwise

import streamlit as st

from bpe_explorer.corpus.page_views import LearnView
from bpe_explorer.learn.view import CHAPTERS
from bpe_explorer.server.widgets import bind_field, page_tabs
from bpe_explorer.shell.view import enter_page, masthead

space = enter_page()
view = space.view(LearnView)
with st.container(key="lesson", gap="xsmall"):
    masthead(space, "Tokenization in five short chapters", uses_corpus=False)
    titles = {name: f"{at}\\. {title}" for at, (name, (title, _)) in enumerate(CHAPTERS.items(), 1)}
    page_tabs("Chapter", titles, **bind_field(view, "chapter"))
    with st.container(key=f"chapter_{view.chapter}"):
        CHAPTERS[view.chapter][1](view)
        if following := dict(pairwise(CHAPTERS)).get(view.chapter):
            st.button(
                f"Next chapter: {CHAPTERS[following][0]}",
                key="next_chapter",
                type="primary",
                on_click=setattr,
                args=(view, "chapter", following),
            )
