"""The manual's lesson plan, with links that lead to this copy of the app."""

import streamlit as st

from bpe_explorer.launch import APP_ROOT
from bpe_explorer.server.navigation import app_address
from bpe_explorer.shell.view import enter_page, masthead

space = enter_page()
heading, _, plan = (APP_ROOT / "docs" / "lesson.md").read_text(encoding="utf-8").partition("\n")
with st.container(key="lesson", gap="xsmall"):
    masthead(space, heading.removeprefix("# "), uses_corpus=False)
    st.markdown(plan.replace("http://localhost:8501/", app_address()))
