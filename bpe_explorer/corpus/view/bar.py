"""The corpus above a page: an open box on Merges, and one line elsewhere."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.corpus.view import editor
from bpe_explorer.corpus.view.settings import settings_form, start_summary, summary
from bpe_explorer.corpus.view.text_file import text_upload
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.recording.run import ALGORITHM_NAMES
from bpe_explorer.server.messages import quiet
from bpe_explorer.server.session import guarded
from bpe_explorer.server.widgets import lazy_tabs, popover, row
from bpe_explorer.tokens.wording import counted

WIDTH = 520


def open_box(space: Workspace, more_buttons: Callable[[], None]) -> None:
    """Draw the box with its buttons in one row, which a phone breaks in two."""
    with row(key="corpus_row", gap="xxsmall"):
        editor.corpus_box(space, height=68)
        editor.train_button(space)
        with st.container(key="corpus_menus", horizontal=True, gap="xxsmall", width="content"):
            editor.examples_menu(space)
            popover("Import", "corpus", partial(_ways_in, space), size="small")
            popover("Settings", "settings", partial(settings_form, space), size="small")
            more_buttons()


def line_under_box(space: Workspace) -> None:
    """Describe the corpus. A phone shows this line under the stepper."""
    with row(key="corpus_line"):
        describe(space)


def menus(space: Workspace) -> None:
    """Offer the corpus and its settings on a page that has no open box."""
    popover("Corpus", "corpus", partial(_ways_in, space, with_box=True), size="small")
    popover("Settings", "settings", partial(settings_form, space), size="small")


def describe(space: Workspace) -> None:
    """Name the corpus and its settings, inside a horizontal container."""
    corpus, method = space.scene.corpus, space.scene.method.in_effect()
    parts = [
        corpus.name,
        counted(corpus.size, "byte"),
        start_summary(method.start),
        summary(method.used(space.scene.settings), method.algorithm),
    ]
    if method.algorithm != "bpe":
        parts.insert(2, ALGORITHM_NAMES[method.algorithm])
    if method.own_merges:
        parts.append(f"{counted(len(method.own_merges), 'merge')} of your own")
    quiet(" · ".join(filter(None, parts)))
    editor.edit_button(space)
    link = partial(st.button, type="tertiary", size="small")
    if method.own_merges:
        link("Undo my merge", on_click=guarded(space.undo_own_merge))
    if earlier := space.earlier:
        has_lost = earlier.scene.method.own_merges and not space.scene.method.own_merges
        link("Your merges were dropped. Undo" if has_lost else "Undo", on_click=guarded(space.undo))
    if course := space.lost_conventions:
        link(
            f"Use the conventions of {EXAMPLES[course].name}",
            on_click=guarded(partial(space.use_conventions, EXAMPLES[course].settings)),
        )


def _ways_in(space: Workspace, with_box: bool = False) -> None:
    def text_form() -> None:
        editor.corpus_box(space, height=140, label_visibility="collapsed")
        with st.container(horizontal=True, gap="xxsmall"):
            editor.train_button(space)
            editor.examples_menu(space)

    ways: dict[str, Callable[[], object]] = {"Text": text_form} if with_box else {}
    ways["File"] = partial(text_upload, "corpus_file", space.use_corpus)
    ways["Word counts"] = partial(editor.word_counts_form, space)
    lazy_tabs(ways, f"ways_in_{len(ways)}", WIDTH)
