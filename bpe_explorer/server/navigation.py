"""Pages that always run inside the shell, in a window or on a projector."""

from copy import copy
from functools import cache

import streamlit as st

from bpe_explorer.server.bundles import read

_INSIDE_SHELL, _PROJECTING, _NEXT_PAGE = "inside_shell", "is_projecting", "next_page"
_TITLES = {"teach": "For teachers"}  # where the page's name will not do


def navigation(names: tuple[str, ...]) -> "st.Page":
    """Declare the pages. The first page is the home page."""
    # Each rerun marks its own page as the one to run.
    return st.navigation(list(map(copy, _pages(names))), position="top")


@cache
def _pages(names: tuple[str, ...]) -> list["st.Page"]:
    return [
        st.Page(
            f"pages/{name}.py",
            title=_TITLES.get(name, name.title()),
            url_path=name,
            default=not place,
        )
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


def open_next(page: str) -> None:
    """Have the coming rerun open another page, which a callback cannot do itself."""
    st.session_state[_NEXT_PAGE] = page


def switch_if_asked() -> None:
    if page := st.session_state.pop(_NEXT_PAGE, None):
        st.switch_page(f"pages/{page}.py")


def project(is_on: bool) -> None:
    """Show only the page's picture, which is in containers whose keys start with `projected_`.

    web/projector.css hides the rest, and web/projector.js zooms the picture to fill the screen.
    """
    st.session_state[_PROJECTING] = is_on
    if is_on:
        st.html(f"<style>{read('server/web/projector.css')}</style>")


def is_projecting() -> bool:
    return bool(st.session_state.get(_PROJECTING))
