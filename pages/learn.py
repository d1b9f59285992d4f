"""A ten-minute lesson, live on a sentence that the reader can edit."""

import streamlit as st

from bpe_explorer.learn.cases import MODEL
from bpe_explorer.learn.sentence import Lesson
from bpe_explorer.learn.view.baselines import show_characters_and_bytes, show_numbers, show_words
from bpe_explorer.learn.view.merging import show_bills, show_bpe, show_close
from bpe_explorer.learn.view.opening import show_opening
from bpe_explorer.picker import published
from bpe_explorer.server.session import kept
from bpe_explorer.shell.view import enter_page, masthead

space, lesson = enter_page(), kept(Lesson)
with st.container(key="lesson"):
    masthead(space, "Why do language models trip over spelling and sums?", uses_corpus=False)
    st.markdown(
        "One reason is that they do not read letter by letter. Text is first cut into pieces "
        "called **tokens**, and a model gets one number for each."
    )
    opening = st.container()
    must_wait = not published.known(MODEL)
    if not must_wait:
        with opening:
            show_opening()
    show_numbers(lesson)
    show_characters_and_bytes(lesson.sentence)
    show_words(space, lesson)
    show_bpe(lesson)
    show_bills(lesson)
    show_close()
    if must_wait:  # last, so that a slow hub holds up nothing else
        with opening:
            show_opening()
