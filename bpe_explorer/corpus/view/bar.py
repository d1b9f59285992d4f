"""The corpus above a page: an open box on Merges, and one line elsewhere."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from bpe_explorer.corpus import links
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.corpus.view import editor
from bpe_explorer.corpus.view.editor import word_counts_form
from bpe_explorer.corpus.view.settings import settings_form, summary
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.recording.run import ALGORITHM_NAMES
from bpe_explorer.server.messages import notice, quiet
from bpe_explorer.server.session import guarded
from bpe_explorer.server.widgets import choose_one, copyable, lazy_tabs, popover, showing
from bpe_explorer.tokens.wording import counted

WIDTH = 520


def open_box(space: Workspace, more_buttons: Callable[[], None]) -> None:
    box, beside = st.columns(2, gap="xsmall")
    with box:
        editor.corpus_box(space, height=68)
    with beside.container(gap="xxsmall"):
        with st.container(horizontal=True, gap="xxsmall"):
            editor.train_button(space)
            editor.examples_menu(space)
            popover("Import", "corpus", partial(_ways_in, space), size="small")
            popover("Settings", "settings", partial(settings_form, space), size="small")
            more_buttons()
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            _algorithm(space)
            _description(space, names_method=False)


def one_line(space: Workspace) -> None:
    """Goes in a horizontal container."""
    _description(space)
    popover("Corpus", "corpus", partial(_ways_in, space, with_box=True), size="small")
    popover("Settings", "settings", partial(settings_form, space), size="small")


def _algorithm(space: Workspace) -> None:
    state = showing("algorithm", space.scene.method.algorithm, space.use_algorithm)
    choose_one("Algorithm", ALGORITHM_NAMES, size="small", **state)


def _description(space: Workspace, names_method: bool = True) -> None:
    corpus, method = space.scene.corpus, space.scene.method.in_effect()
    name = EXAMPLES[corpus.example].name if corpus.example else corpus.origin
    parts = [name, counted(corpus.size, "byte"), summary(space.scene.settings, method.algorithm)]
    if names_method and method.algorithm != "bpe":
        parts.insert(2, ALGORITHM_NAMES[method.algorithm])
    if names_method and method.own_merges:
        parts.append(f"{counted(len(method.own_merges), 'merge')} of your own")
    quiet(" · ".join(filter(None, parts)))
    editor.edit_button(space)
    link = partial(st.button, type="tertiary", size="small")
    if method.own_merges:
        link("Undo my merge", on_click=guarded(space.undo_own_merge))
    if space.earlier:
        link("Undo", on_click=guarded(space.undo))
    if course := space.lost_conventions:
        link(
            f"Use the conventions of {EXAMPLES[course].name}",
            on_click=guarded(partial(space.use_conventions, EXAMPLES[course].settings)),
        )


def _ways_in(space: Workspace, with_box: bool = False) -> None:
    def text_form() -> None:
        editor.corpus_box(space, height=140)
        with st.container(horizontal=True, gap="xxsmall"):
            editor.train_button(space)
            editor.examples_menu(space)

    ways: dict[str, Callable[[], object]] = {"Text": text_form} if with_box else {}
    ways["File"] = partial(editor.file_form, space)
    ways["Word counts"] = partial(word_counts_form, space)
    lazy_tabs(ways, f"ways_in_{len(ways)}", WIDTH)


def share_link(space: Workspace) -> None:
    parameters = links.to_parameters(space.scene)
    if parameters.get("corpus") == links.LEFT_OUT:
        notice("This corpus is too long for a link. Send its file, or an offline copy of Merges.")
        return
    st.caption("This link reopens the page with the same corpus, settings and step.")
    copyable(f"{st.context.url or ''}?{urlencode(parameters)}", width=380)
    if "stored_text" in parameters:
        notice("The text being encoded is too long for a link, and is left out.")
    if space.scene.tokenizer == "uploaded":
        notice("A link cannot carry an uploaded tokenizer. Send its file along.")
