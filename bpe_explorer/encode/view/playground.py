"""The top of Encode: the box, and the tokens that follow it."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st
from msgspec import Struct

from bpe.errors import InputError
from bpe_explorer.corpus.page_views import EncodeView
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.encode.encoding import Encoding, encoded
from bpe_explorer.encode.playground import PAGE, Playground, page_of_tokens
from bpe_explorer.encode.view.question import is_hidden, is_stepping
from bpe_explorer.encode.word.focus import Focus, focus_on, most_telling
from bpe_explorer.picker.chat import in_a_chat
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server import limits
from bpe_explorer.server.bundles import Bundle, files_in
from bpe_explorer.server.components import latest_message, mount, on_message
from bpe_explorer.server.session import session
from bpe_explorer.tokens.bundles import BUTTON_FILES, CHIP_FILES

KEY = "playground"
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


class _Choice(Struct, rename="camel"):
    hide_answer: bool  # both switches go with each choice, since a later one may overtake it
    special_tokens: bool
    at: int | None = None  # a character of the word to explain
    reveal: bool = False
    chat: bool = False  # whether to put the text into the model's chat template


def _latest_edit() -> _Edit:
    """Return the last edit. The browser keeps sending it, so its refusal outlasts other reruns."""
    return latest_message(KEY, "edit", _Edit) or _Edit("", 0, 0, is_typing=False, time=0)


def refused_text() -> str:
    """Name the text in the box if it is too long to have reached the server."""
    return "the text to encode" if _latest_edit().size > limits.TRIAL_TEXT_BYTES else ""


def show_playground(space: Workspace, chosen: Handle) -> Shown | None:
    """Draw the box and its tokens. Return what they show, or None if there are no tokens."""
    shown: list[Shown | None] = []

    @st.fragment
    def box_and_tokens() -> None:
        # While keys keep coming, only this part is drawn again. Anything else changes the page.
        if shown and not _latest_edit().is_typing:
            st.rerun()
        shown[:] = [_show(space, chosen, is_whole_page=not shown)]

    view = space.view(EncodeView)
    if view.view == "auto" and view.encoding_step:  # a link to a step
        view.view = "steps"
    has_stepper = is_stepping(view, chosen)  # which shows the text itself
    with st.container(key="playground_alone" if has_stepper else "projected_playground"):
        box_and_tokens()
    result, shown[0] = shown[0], None  # Streamlit keeps the fragment, and with it this list
    return result


def _show(space: Workspace, chosen: Handle, is_whole_page: bool) -> Shown | None:
    edit, view, text = _latest_edit(), space.view(EncodeView), space.scene.text_to_encode
    switches = view.specials == "tokens", view.hide_answer, is_stepping(view, chosen)
    payload = Playground(session().name, text, *switches, edit.time, is_whole_page)
    shown = None
    try:
        limits.check_trial_size(edit.size)
        encoding = encoded(chosen, text, payload.special_tokens)
    except InputError as error:
        payload.problem = str(error)
    else:
        if encoding.ids:
            at = view.at
            token = most_telling(encoding, chosen) if at is None else encoding.token_at(at)
            shown = Shown(chosen, encoding, token, focus_on(encoding, chosen.notation, token))
            payload.is_hidden, payload.follows = is_hidden(view, chosen), at is not None
            if not payload.is_hidden:
                payload.tokens = page_of_tokens(chosen, encoding, token // PAGE)
                payload.chosen = shown.focus.tokens.start, shown.focus.tokens.stop
        elif text:
            payload.problem = "This tokenizer drops all of this text, so it has no tokens."
    mount(PLAYGROUND, payload, KEY, **_listeners(space, chosen))
    return shown


def _listeners(space: Workspace, chosen: Handle) -> dict[str, Callable[[], None]]:
    view, taken = space.view(EncodeView), _latest_edit()

    def edit(sent: _Edit) -> None:
        nonlocal taken
        if sent != taken and sent.size <= limits.TRIAL_TEXT_BYTES and sent.text != space.scene.text:
            space.choose(text=sent.text)
            view.at = max(0, sent.caret - 1)
        taken = sent

    def choose(sent: _Choice) -> None:
        edit(_latest_edit())  # if both arrive at once, Streamlit calls them in any order
        if sent.at is not None:
            view.at = max(0, sent.at)
        if sent.hide_answer != view.hide_answer:
            view.hide_answer, view.revealed = sent.hide_answer, False
        if sent.chat:
            with st.spinner("Fetching the chat template…"):
                space.choose(text=in_a_chat(chosen, space.scene.text_to_encode))
        if view.specials != (specials := "tokens" if sent.special_tokens else "text"):
            view.encode_otherwise(specials=specials)
        view.revealed |= sent.reveal

    return on_message(KEY, "edit", _Edit, edit) | on_message(KEY, "choice", _Choice, choose)
