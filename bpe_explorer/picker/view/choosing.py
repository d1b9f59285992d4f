"""Which tokenizer Encode and Vocabulary use."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from bpe.errors import InputError
from bpe_explorer.corpus.page_views import EncodeView
from bpe_explorer.corpus.scene import MINE, as_listed, names_in
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.picker.exports import formats_of
from bpe_explorer.picker.handle import Handle, mine
from bpe_explorer.picker.names import UPLOADED, label_of, usual_name
from bpe_explorer.picker.view.models import Opened, offered_names, open_one, option_titles
from bpe_explorer.picker.view.opening import WIDTH, ask_for_pattern, opening_form
from bpe_explorer.server.cache import digest
from bpe_explorer.server.files import download
from bpe_explorer.server.messages import notice, quiet
from bpe_explorer.server.published import OFFERS
from bpe_explorer.server.session import browser_stored
from bpe_explorer.server.widgets import (
    bind_number,
    bind_widget,
    choose_one,
    copyable,
    lazy_tabs,
    popover,
    row,
)
from bpe_explorer.tokens.wording import counted

IN_SIGHT = {MINE: "My tokenizer", "gpt2": "GPT-2", "o200k_base": "GPT-4o"}
MORE = "more"  # the key of the popover


def pick_tokenizer(space: Workspace, view: EncodeView | None = None) -> Handle:
    """Draw the usual tokenizers, and More for all else. Encode's `view` may use fewer merges."""
    name, chosen = usual_name(space.scene.tokenizer), None
    # A button reads Markdown, so a name that a visitor typed stands under it.
    title = IN_SIGHT.get(name) or (label_of(name) if name in OFFERS else "Other")
    with st.container(key="picker", gap="xsmall"):  # so that a message shifts nothing below
        with (buttons := row(gap="xxsmall")):
            state = bind_widget("tokenizer", name, partial(_switch, space))
            choose_one("Tokenizer", IN_SIGHT | {name: title}, wrap=True, **state)
        if title == "Other":
            quiet(option_titles()(name))
        try:
            chosen = _open(space, name)
            merges = view.first_merges if view else None
            if merges is not None and merges < _merges_in(chosen):
                chosen = chosen.first(merges)
        finally:  # where this tokenizer is refused, More leads to another
            with buttons:
                popover("More", MORE, lambda: _more(space, chosen, view), size="small")
    return chosen


def _open(space: Workspace, name: str) -> Handle:
    if name == UPLOADED:
        ask_for_pattern()
    if name != MINE and (opened := open_one(name)):
        browser_stored(Opened).add(name)
        return opened
    if space.scene.missing_corpus:
        raise InputError("My tokenizer needs the corpus. Paste it, or choose another tokenizer.")
    if name != MINE:
        quiet("Your own tokenizer is shown instead.")
    return mine(space.run())


def _switch(space: Workspace, name: str) -> None:
    compared = space.scene.compared
    if compared and name != MINE:  # whatever is opened here joins those on Compare
        compared = as_listed(names_in(f"{compared},{name}"))
    space.choose(tokenizer=name, compared=compared)
    st.session_state[f"popover_{MORE}"] = False


def _merges_in(chosen: Handle) -> int:
    """Count the merges that a tokenizer has to apply, whether or not all are in use."""
    tokenizer = (chosen.whole or chosen).tokenizer
    return len(tokenizer.merges) if tokenizer.model.applies_merges else 0


def _more(space: Workspace, chosen: Handle | None, view: EncodeView | None) -> None:
    tabs = {"Other tokenizers": partial(_others_form, partial(_switch, space))}
    if chosen and view and _merges_in(chosen):
        tabs["Fewer merges"] = partial(_merges_form, chosen, view)
    if chosen:
        tabs["Save"] = partial(_saving_form, chosen)
    lazy_tabs(tabs, "more_tab", WIDTH)


def _others_form(switch: Callable[[str], None]) -> None:
    st.selectbox(
        "A tokenizer from the list",
        offered_names(),
        index=None,
        format_func=option_titles(),
        placeholder="BERT, T5, Qwen3 and others",
        **bind_widget("listed", None, switch),
    )
    opening_form(switch)


def _merges_form(chosen: Handle, view: EncodeView) -> None:
    total = _merges_in(chosen)

    def use(merges: int) -> None:
        view.encode_otherwise(first_merges=merges if merges < total else None)

    box = bind_number("first_merges", len(chosen.tokenizer.merges), use)
    st.number_input(f"Merges to use, of {total:,}", **box)
    st.button("Use all", on_click=use, args=[total], disabled=not chosen.whole, size="small")


def _saving_form(chosen: Handle) -> None:
    if whole := chosen.whole:
        merges = counted(len(chosen.tokenizer.merges), "merge")
        label = f"Save only the {merges} in use, and not all {len(whole.tokenizer.merges):,}"
        chosen = chosen if st.checkbox(label, key=f"save_cut_{digest(chosen.key)}") else whole
    formats = formats_of(chosen)
    describe = formats[st.radio("Format", list(formats), horizontal=True)]
    try:
        with st.spinner("Writing the file…"):
            export = describe(chosen)
    except InputError as error:
        notice(str(error))
        return
    download(export.filename, export.content)
    quiet(export.note)
    if export.snippet:
        copyable(export.snippet, "python")
