"""Pages that always run inside the shell, in a window or on a projector."""

from copy import copy
from functools import cache

import streamlit as st
from streamlit import config, delta_generator

from bpe_explorer.server.bundles import files_in, read
from bpe_explorer.server.session import session

_INSIDE_SHELL, _PROJECTING = "inside_shell", "is_projecting"
_TITLES = {"teach": "For teachers"}  # where the page's name will not do

# Streamlit would search all its options six times in each rerun, for a theme that never changes.
config.get_options_for_section = cache(config.get_options_for_section)
# Before its first element, it would look through every module to tell whether it runs in a REPL.
delta_generator._use_warning_has_been_displayed = True


def navigation(names: tuple[str, ...]) -> "st.Page":
    """Declare the pages. The first page is the home page."""
    # Each rerun marks its own page as the one to run.
    page, current = st.navigation(list(map(copy, _pages(names))), position="top"), session()
    if current.page != page.url_path:
        current.page, current.message = page.url_path, None  # which was about the page before
    return page


def app_address() -> str:
    """Return the address of the home page, which ends in a slash."""
    current = session()
    address = current.framed_at or (st.context.url or "").removesuffix(current.page)
    return address.rstrip("/") + "/"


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


def project(is_on: bool) -> None:
    """Style the page, for a window or for a projector, which shows only the page's picture.

    That is all that has a key which starts with `projected_`. web/projector.css hides the rest, and
    web/projector.js zooms the picture to fill the screen.
    """
    st.session_state[_PROJECTING] = is_on
    # Styles go by their place in the run. A second element would push this one out for a moment.
    styles = files_in("server", "projector.css app.css" if is_on else "app.css")
    st.html(f"<style>{read(*styles)}</style>")


def is_projecting() -> bool:
    return bool(st.session_state.get(_PROJECTING))
