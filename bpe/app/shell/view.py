"""Navigation, and all that surrounds a page."""

import streamlit as st

from bpe.app.corpus.view.bar import corpus_bar, take_diverted_paste
from bpe.app.corpus.view.state import Workspace, show_in_address, workspace
from bpe.app.server import bundles
from bpe.app.server.messages import notice
from bpe.app.server.session import session
from bpe.app.server.turns import in_turn

_INSIDE_SHELL = "inside_shell"

HEADLINES = {
    "merges": "Watch BPE learn, one merge at a time",
    "compare": "Characters, bytes, words or BPE?",
    "encode": "Apply the merges to new text, and undo them",
    "vocabulary": "Every token, and where it came from",
    "languages": "What each language pays",
    "practice": "Now do it by hand",
    "learn": "Tokenization in ten minutes",
}


def _navigation() -> "st.Page":
    pages = [
        st.Page(f"pages/{name}.py", title=name.title(), url_path=name, default=name == "merges")
        for name in HEADLINES
    ]
    return st.navigation(pages, position="top")


@in_turn()
def run_app() -> None:
    page = _navigation()
    name = page.url_path or "merges"
    st.set_page_config(f"{page.title} · BPE Explorer", "🐢", "wide")
    st.logo(bundles.read("shell/web/logo.svg"), size="large")
    st.html(f"<style>{bundles.read('server/web/app.css')}</style>")
    space = workspace()
    if session().page not in ("", name):
        session().message = None  # it was about the page before
    session().page = name
    take_diverted_paste(space)
    with st.container(key="masthead", gap="xsmall"):
        if name != "learn":
            _headline(name)
            corpus_bar(space)
        show_in_address(space.scene)
        if message := session().message:
            notice(message)
        # Up here, a progress bar does not shift the page, which would rebuild its components.
        if name != "learn":
            space.run()
    st.session_state[_INSIDE_SHELL] = True
    page.run()


def _headline(name: str) -> None:
    with st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center", gap=None
    ):
        st.title(HEADLINES[name], anchor=False, width="content")
        if name == "merges":
            label = "New to this? Start with the ten-minute lesson"
            st.page_link("pages/learn.py", label=label, icon=":material/school:")


def enter_page() -> Workspace:
    """Every page starts here.

    When a deep link is a server's first request, Streamlit runs the page without app.py.
    Declaring the navigation ends that, and the rerun goes through app.py.
    """
    if not st.session_state.pop(_INSIDE_SHELL, False):
        _navigation()
        st.rerun()
    return workspace()


def stop_if_empty(space: Workspace) -> None:
    """Ends the page with advice when there is nothing to train on."""
    if space.run().walk.steps[0].tokens:
        return
    if space.scene.corpus.text:
        notice(
            "Nothing is left of this corpus, because the settings drop its whitespace or "
            "punctuation. Add some words above, or change the settings."
        )
    elif not space.awaits_corpus:
        notice("The corpus is empty. Paste some text above, or pick an example.")
    st.stop()
