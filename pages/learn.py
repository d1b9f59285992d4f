"""A ten-minute lesson, live on a sentence that the reader can edit."""

import streamlit as st

from bpe.app.learn import view as lesson
from bpe.app.shell.view import enter_page

enter_page()
with st.container(key="lesson"):
    st.title("Tokenization in ten minutes", anchor=False)
    sentence = lesson.ask_for_sentence()
    for part in lesson.PARTS:
        part(sentence)
