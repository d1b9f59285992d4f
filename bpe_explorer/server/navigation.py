"""Pages that always run inside the shell."""

from copy import copy
from functools import cache

import streamlit as st

_INSIDE_SHELL = "inside_shell"


def navigation(names: tuple[str, ...]) -> "st.Page":
    """Declare the pages. The first page is the home page."""
    # Each rerun marks its own page as the one to run.
    return st.navigation(list(map(copy, _pages(names))), position="top")


@cache
def _pages(names: tuple[str, ...]) -> list["st.Page"]:
    return [
        st.Page(f"pages/{name}.py", title=name.title(), url_path=name, default=not place)
        for place, name in enumerate(names)
    ]


def run_inside_shell(page: "st.Page") -> None:
    st.session_state[_INSIDE_SHELL] = True
    page.run()


def require_shell(names: tuple[str, ...]) -> None:
    """Rerun through app.py if this page was run without it.

    Streamlit does that when a deep link is a server's first request.
    Declaring the navigation ends that, and the rerun goes through app.py.
    """
    if not st.session_state.pop(_INSIDE_SHELL, False):
        navigation(names)
        st.rerun()
