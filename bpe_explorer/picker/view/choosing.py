"""Which tokenizer Encode and Vocabulary use."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from bpe.errors import InputError
from bpe_explorer.corpus.scene import MINE, as_listed, names_in
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.picker.exports import Export, formats_of
from bpe_explorer.picker.handle import Handle, mine
from bpe_explorer.picker.names import UPLOADED, usual_name
from bpe_explorer.picker.view.models import (
    Opened,
    bind_names,
    offered_names,
    open_one,
    option_titles,
)
from bpe_explorer.picker.view.opening import ask_for_pattern, opening_form
from bpe_explorer.server.cache import digest
from bpe_explorer.server.files import download
from bpe_explorer.server.messages import notice, quiet
from bpe_explorer.server.session import browser_stored
from bpe_explorer.server.widgets import copyable, lazy_tabs, popover
from bpe_explorer.tokens.wording import counted

WIDTH = 640


def pick_tokenizer(
    space: Workspace, adjust: Callable[[Handle], Handle] = lambda chosen: chosen
) -> Handle:
    """Draw the list of tokenizers, Open and Save.

    `adjust` may add a control, and cut the tokenizer short.
    """
    name, switch = usual_name(space.scene.tokenizer), partial(_switch, space)
    with st.container(key="picker", gap="xsmall"):  # so that a message shifts nothing below
        row = st.container(horizontal=True, vertical_alignment="center", gap="xxsmall", width=WIDTH)
        with row:
            st.selectbox(
                "Tokenizer",
                list(dict.fromkeys([MINE, *offered_names(name)])),
                format_func=option_titles(),
                label_visibility="collapsed",
                **bind_names("tokenizer", name, switch),
            )
            popover("Open", "open", lambda: opening_form(switch))
        if name == UPLOADED:
            ask_for_pattern()
        opened = None if name == MINE else open_one(name)
        if opened:
            browser_stored(Opened).add(name)
        elif name != MINE:
            quiet("Your own tokenizer is shown instead.")
        if not opened and space.scene.missing_corpus:
            raise InputError("My tokenizer needs the corpus. Paste it, or choose another above.")
        whole = opened or mine(space.run())
        with row:
            chosen = adjust(whole)
            popover("Save", "save", lambda: saving_form(chosen))
    return chosen


def _switch(space: Workspace, name: str) -> None:
    compared = space.scene.compared
    if compared and name != MINE:  # whatever is opened here joins those on Compare
        compared = as_listed(names_in(f"{compared},{name}"))
    space.choose(tokenizer=name, compared=compared)


def saving_form(chosen: Handle) -> None:
    if whole := chosen.whole:
        merges = counted(len(chosen.tokenizer.merges), "merge")
        label = f"Save only the {merges} in use, and not all {len(whole.tokenizer.merges):,}"
        chosen = chosen if st.checkbox(label, key=f"save_cut_{digest(chosen.key)}") else whole
    formats = formats_of(chosen)
    tabs = {title: partial(_offer, describe, chosen) for title, describe in formats.items()}
    lazy_tabs(tabs, "saving_tab", 620)


def _offer(describe: Callable[[Handle], Export], chosen: Handle) -> None:
    try:
        with st.spinner("Writing the file…"):
            export = describe(chosen)
    except InputError as error:
        notice(str(error))
        return
    download(export.filename, export.content)
    if export.note:
        quiet(export.note)
    if export.snippet:
        copyable(export.snippet, "python")
