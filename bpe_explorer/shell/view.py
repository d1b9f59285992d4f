"""Navigation, and all that surrounds a page."""

from collections.abc import Callable
from functools import partial

import streamlit as st

import bpe
from bpe.errors import InputError
from bpe_explorer.corpus.page_views import VIEWS
from bpe_explorer.corpus.view import bar
from bpe_explorer.corpus.view.share import show_share
from bpe_explorer.corpus.view.state import open_workspace, synchronize, workspace
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.recording.run import ALGORITHM_NAMES
from bpe_explorer.server import bundles
from bpe_explorer.server.cache import holding_results
from bpe_explorer.server.memory import prepare_process
from bpe_explorer.server.messages import announce_waits, notice, quiet
from bpe_explorer.server.navigation import (
    navigation,
    project,
    require_shell,
    run_inside_shell,
)
from bpe_explorer.server.widgets import popover, row, show_refusal

PAGES = tuple(VIEWS)
# As an emoji, it would have Streamlit compile a large pattern during a server's first request.
ICON = '<svg viewBox="0 0 20 20"><text y="16" font-size="16">&#x1F422;</text></svg>'
ABOUT = (
    f"**BPE Explorer {bpe.__version__}** shows how language models cut text into tokens. "
    "It is free software under the MIT licence. "
    "Its sample texts are model-written and model-translated."
)
DEFINITIONS = {
    "bpe": "<h1>Byte-pair encoding (BPE)</h1> is how GPT cuts text into tokens.",
    "wordpiece": "<h1>WordPiece</h1> merges the pair with the best score, as courses teach it. "
    "Google has not published its trainer.",
    "unigram": "<h1>Unigram</h1> starts with far too many tokens, and removes those that it needs "
    "least.",
}


def run_app() -> None:
    prepare_process()
    page = navigation(PAGES)
    st.set_page_config(f"{page.title} · BPE Explorer", ICON, "wide", menu_items={"About": ABOUT})
    st.logo(bundles.read("shell/web/logo.svg"), size="large")
    space = open_workspace(page.url_path or PAGES[0])
    project(space.scene.projector)
    announce_waits()
    with holding_results():
        if synchronize(space):
            try:
                run_inside_shell(page)
            except InputError as error:  # as when the visitor's pattern fails on a page's own text
                notice(str(error))
        else:
            quiet("Fetching your text from this browser's storage…")


def enter_page() -> Workspace:
    """Start a page, and return the visitor's workspace."""
    require_shell(PAGES)
    return workspace()


def masthead(space: Workspace, title: str, *, uses_corpus: bool, left_out: str = "") -> None:
    """Draw the page's question, with the corpus only where it changes the answer."""
    share = partial(show_share, space, uses_corpus, left_out)
    has_corpus = uses_corpus and not space.scene.projector
    with st.container(key="masthead", gap="xsmall"):
        with row(horizontal_alignment="distribute", gap="xxsmall"):
            st.title(title, anchor=False, width="content")
            with row(width="content", gap="xxsmall"):
                if has_corpus:
                    bar.describe(space)
                with row(width="content", gap="xxsmall"):  # so that the buttons wrap together
                    if has_corpus:
                        bar.menus(space)
                    _buttons(space, share)
        _end_masthead(space, uses_corpus)


def home_masthead(space: Workspace, also_share: Callable[[Workspace], None]) -> None:
    """Draw the algorithm's definition, and the corpus in an open box."""
    if space.scene.projector:
        name = ALGORITHM_NAMES[space.scene.method.algorithm]
        masthead(space, f"{name}, step by step", uses_corpus=True)
        return

    share = partial(show_share, space, uses_corpus=True, offer_files=also_share)
    with st.container(key="masthead", gap="xsmall"):
        with st.container(key="definition", horizontal=True, vertical_alignment="bottom", gap=None):
            st.html(DEFINITIONS[space.scene.method.algorithm], width="content")
            st.page_link("pages/learn.py", label="Why do tokens matter?")
        bar.open_box(space, partial(_buttons, space, share))
        _end_masthead(space, uses_corpus=True)
    bar.line_under_box(space)


def _buttons(space: Workspace, share: Callable[[], None]) -> None:
    """Draw the two buttons that every page has."""
    popover("Share", "share", share, size="small")
    is_on = space.scene.projector
    st.button(
        "Exit projector" if is_on else "Projector",
        key="exit_projector" if is_on else "enter_projector",
        on_click=partial(space.choose, projector=not is_on),
        size="small",
    )


def _end_masthead(space: Workspace, uses_corpus: bool) -> None:
    show_refusal()
    if uses_corpus and space.scene.missing_corpus:
        notice(
            "This link lacks its corpus, which was too long for an address and is not stored in "
            "this browser. Paste or upload it: the settings and the step are as they were."
        )


def has_tokens(space: Workspace) -> bool:
    """Tell whether there is something to train on, and give advice if not."""
    if space.run().steps[0].tokens:
        return True
    if space.scene.corpus.size:
        notice(
            "Nothing is left of this corpus, because the settings drop its whitespace or "
            "punctuation. Add some words, or change the settings."
        )
    elif not space.scene.missing_corpus:
        notice("The corpus is empty. Paste some text, or pick an example.")
    return False
