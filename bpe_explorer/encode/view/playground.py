"""The top of Encode: the box, and the tokens that follow it."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st
from msgspec import Struct

from bpe.errors import InputError
from bpe.merging.encoder import BPE
from bpe_explorer.corpus.links import Scene
from bpe_explorer.encode import results
from bpe_explorer.encode.encoding import Encoding
from bpe_explorer.encode.playground import PAGE, Playground, text_of
from bpe_explorer.encode.word.focus import Focus, focus_on, most_telling
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server import limits
from bpe_explorer.server.bundles import Bundle, files_in
from bpe_explorer.server.components import hearing, mount
from bpe_explorer.server.session import session
from bpe_explorer.server.widgets import popover, showing_number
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


class _Edit(Struct):
    text: str
    caret: int


class _Choice(Struct):
    at: int


class _Switch(Struct):
    on: bool


def merges_to_use(scene: Scene, chosen: Handle) -> Handle:
    """For BPE, a control for k, and the tokenizer with only its first k merges."""
    tokenizer = chosen.tokenizer
    total = len(tokenizer.merges) if isinstance(tokenizer.model, BPE) else 0
    wanted = total if scene.first_merges is None else min(scene.first_merges, total)

    def use(merges: int) -> None:
        scene.first_merges, scene.encoding_step = merges if merges < total else None, 0

    def form() -> None:
        box = showing_number("first_merges", wanted, use)
        st.number_input(f"Merges to use, of {total:,}", min_value=0, **box)
        st.button("Use all", on_click=use, args=[total], disabled=wanted == total, size="small")

    if total:
        popover("Merges", "merges", form)
    return chosen.first(wanted) if wanted < total else chosen


def show_playground(scene: Scene, chosen: Handle) -> Shown | None:
    """None if the text has no tokens."""
    payload = Playground(session().name, text_of(scene), scene.specials == "tokens")
    shown = None
    try:
        encoding = results.encoded(chosen, payload.text, payload.special_tokens)
    except InputError as error:
        payload.problem = str(error)
    else:
        if encoding.ids:
            tokenizer, notation = chosen.tokenizer, chosen.notation
            token = (
                most_telling(encoding, tokenizer)
                if scene.at is None
                else encoding.token_at(scene.at)
            )
            shown = Shown(chosen, encoding, token, focus_on(encoding, notation, token))
            payload.tokens = results.page_of_tokens(chosen, encoding, token // PAGE)
            payload.chosen = shown.focus.tokens.start, shown.focus.tokens.stop
        elif payload.text:
            payload.problem = "This tokenizer drops all of this text, so it has no tokens."
    mount(PLAYGROUND, payload, KEY, **_listeners(scene))
    return shown


def _listeners(scene: Scene) -> dict[str, Callable[[], None]]:
    def edit(sent: _Edit) -> None:
        limits.check_trial_text(sent.text)
        if sent.text != scene.text:
            scene.text, scene.encoding_step, scene.at = sent.text, 0, max(0, sent.caret - 1)

    def choose(sent: _Choice) -> None:
        scene.at = max(0, sent.at)

    def switch(sent: _Switch) -> None:
        scene.specials, scene.encoding_step = "tokens" if sent.on else "text", 0

    return (
        hearing(KEY, "edit", _Edit, edit)
        | hearing(KEY, "choice", _Choice, choose)
        | hearing(KEY, "switch", _Switch, switch)
    )
