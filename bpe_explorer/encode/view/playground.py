"""The top of Encode: the box, and the tokens that follow it."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st
from msgspec import Struct

from bpe.errors import InputError
from bpe_explorer.corpus.page_views import EncodeView
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.encode import results
from bpe_explorer.encode.encoding import Encoding
from bpe_explorer.encode.playground import PAGE, Playground
from bpe_explorer.encode.view.question import is_hidden
from bpe_explorer.encode.word.focus import Focus, focus_on, most_telling
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server import limits
from bpe_explorer.server.bundles import Bundle, files_in
from bpe_explorer.server.components import latest_message, mount, on_message
from bpe_explorer.server.session import session
from bpe_explorer.server.widgets import bind_number, popover
from bpe_explorer.tokens.bundles import BUTTON_FILES, CHIP_FILES

KEY, IS_TYPING = "playground", "is_typing"
FILES = files_in("encode", "playground.html playground.css playground.js")
PLAYGROUND = Bundle(KEY, CHIP_FILES + BUTTON_FILES + FILES)


class Shown(NamedTuple):
    """What the playground shows, for the explanations under it."""

    chosen: Handle
    encoding: Encoding
    token: int
    focus: Focus


class _Edit(Struct, rename="camel"):
    text: str  # empty if it is too long to send
    size: int  # in bytes
    caret: int
    is_typing: bool  # whether more is likely to follow at once
    time: float


class _Choice(Struct):
    at: int


class _Switch(Struct):
    on: bool


def merges_to_use(view: EncodeView, chosen: Handle) -> Handle:
    """Draw a control for the number of merges, and return the tokenizer with only those."""
    tokenizer = chosen.tokenizer
    total = len(tokenizer.merges) if tokenizer.model.applies_merges else 0
    wanted = total if view.first_merges is None else min(view.first_merges, total)

    def use(merges: int) -> None:
        view.encode_otherwise(first_merges=merges if merges < total else None)

    def form() -> None:
        box = bind_number("first_merges", wanted, use)
        st.number_input(f"Merges to use, of {total:,}", **box)
        st.button("Use all", on_click=use, args=[total], disabled=wanted == total, size="small")

    if total:
        popover("Merges", "merges", form)
    return chosen.first(wanted) if wanted < total else chosen


def refused_text() -> str:
    """Name the text in the box if it is too long to have reached the server."""
    edit = latest_message(KEY, "edit", _Edit)
    return "the text to encode" if edit and edit.size > limits.TRIAL_TEXT_BYTES else ""


def show_playground(space: Workspace, chosen: Handle) -> Shown | None:
    """Draw the box and its tokens. Return what they show, or None if there are no tokens."""
    shown: list[Shown | None] = []

    @st.fragment
    def box_and_tokens() -> None:
        # While keys keep coming, only this part is drawn again. Anything else changes the page.
        if shown and not st.session_state.pop(IS_TYPING, False):
            st.rerun()
        shown[:] = [_show(space, chosen, is_whole_page=not shown)]

    view = space.view(EncodeView)
    has_stepper = view.view == "steps" and not view.hide_answer  # which shows the text itself
    with st.container(key="playground_alone" if has_stepper else "projected_playground"):
        box_and_tokens()
    result, shown[0] = shown[0], None  # Streamlit keeps the fragment, and with it this list
    return result


def _show(space: Workspace, chosen: Handle, is_whole_page: bool) -> Shown | None:
    # The browser sends its latest edit for as long as the box stands, so a refusal lasts as long.
    edit, view = latest_message(KEY, "edit", _Edit), space.view(EncodeView)
    payload = Playground(session().name, space.scene.text_to_encode, view.specials == "tokens")
    payload.answered, payload.is_whole_page = edit.time if edit else 0, is_whole_page
    shown = None
    try:
        limits.check_trial_size(edit.size if edit else 0)
        encoding = results.encoded(chosen, payload.text, payload.special_tokens)
    except InputError as error:
        payload.problem = str(error)
    else:
        if encoding.ids:
            tokenizer, notation, at = chosen.tokenizer, chosen.notation, view.at
            token = most_telling(encoding, tokenizer) if at is None else encoding.token_at(at)
            shown = Shown(chosen, encoding, token, focus_on(encoding, notation, token))
            payload.is_hidden, payload.follows = is_hidden(view), at is not None
            if not payload.is_hidden:
                payload.tokens = results.page_of_tokens(chosen, encoding, token // PAGE)
                payload.chosen = shown.focus.tokens.start, shown.focus.tokens.stop
        elif payload.text:
            payload.problem = "This tokenizer drops all of this text, so it has no tokens."
    mount(PLAYGROUND, payload, KEY, **_listeners(space))
    return shown


def _listeners(space: Workspace) -> dict[str, Callable[[], None]]:
    view = space.view(EncodeView)

    def edit(sent: _Edit) -> None:
        st.session_state[IS_TYPING] = sent.is_typing
        if sent.size <= limits.TRIAL_TEXT_BYTES and sent.text != space.scene.text:
            space.choose(text=sent.text)
            view.at = max(0, sent.caret - 1)

    def choose(sent: _Choice) -> None:
        view.at, st.session_state[IS_TYPING] = max(0, sent.at), False

    def switch(sent: _Switch) -> None:
        view.encode_otherwise(specials="tokens" if sent.on else "text")
        st.session_state[IS_TYPING] = False

    return (
        on_message(KEY, "edit", _Edit, edit)
        | on_message(KEY, "choice", _Choice, choose)
        | on_message(KEY, "switch", _Switch, switch)
    )
