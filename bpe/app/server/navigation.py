"""Pages that always run inside the shell."""

from collections.abc import Iterable

import streamlit as st

_INSIDE_SHELL = "inside_shell"


def navigation(names: Iterable[str]) -> "st.Page":
    """The first page is the home page."""
    pages = [
        st.Page(f"pages/{name}.py", title=name.title(), url_path=name, default=not place)
        for place, name in enumerate(names)
    ]
    return st.navigation(pages, position="top")


def run_inside_shell(page: "st.Page") -> None:
    st.session_state[_INSIDE_SHELL] = True
    page.run()


def require_shell(names: Iterable[str]) -> None:
    """When a deep link is a server's first request, Streamlit runs the page without app.py.

    Declaring the navigation ends that, and the rerun goes through app.py.
    """
    if not st.session_state.pop(_INSIDE_SHELL, False):
        navigation(names)
        st.rerun()
