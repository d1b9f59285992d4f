"""A guided path in five chapters, on words that the reader can edit."""

from itertools import pairwise

import streamlit as st

from bpe_explorer.learn.view import CHAPTERS
from bpe_explorer.server.widgets import bind_field, choose_one
from bpe_explorer.shell.view import enter_page, masthead

space = enter_page()
scene = space.scene
with st.container(key="lesson", gap="xsmall"):
    masthead(space, "Tokenization in five short chapters", uses_corpus=False)
    titles = {name: f"{at}\\. {title}" for at, (name, (title, _)) in enumerate(CHAPTERS.items(), 1)}
    choose_one("Chapter", titles, wrap=True, **bind_field(scene, "chapter"))
    with st.container(key=f"chapter_{scene.chapter}"):
        CHAPTERS[scene.chapter][1](scene)
        if following := dict(pairwise(CHAPTERS)).get(scene.chapter):
            st.button(
                f"Next chapter: {CHAPTERS[following][0]}",
                key="next_chapter",
                type="primary",
                on_click=setattr,
                args=(scene, "chapter", following),
            )
