"""Hide answer: a class votes on a text's tokens before it sees them."""

import streamlit as st

from bpe_explorer.corpus.scene import Scene
from bpe_explorer.encode.encoding import Encoding
from bpe_explorer.encode.grids import EXPLANATION
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.widgets import bind_widget
from bpe_explorer.tokens.cards import Cards, Line, cards_of, tokens_in
from bpe_explorer.tokens.figures import Figure
from bpe_explorer.tokens.view import show_figures

REVEALED = "revealed_encoding"
LISTED_MERGES = 20


class Rules(Figure, tag="rules"):
    lines: list[Line]
    cards: Cards


def is_hidden(scene: Scene, encoding: Encoding) -> bool:
    """Tell whether to keep the tokens back. Each new text or tokenizer is a new question."""
    return scene.hide_answer and st.session_state.get(REVEALED) != encoding.key


def offer_to_hide(scene: Scene) -> None:
    def switch(is_on: bool) -> None:
        scene.hide_answer, st.session_state[REVEALED] = is_on, ""

    st.toggle("Hide answer", **bind_widget("hide_answer", scene.hide_answer, switch))


def show_question(chosen: Handle, encoding: Encoding) -> None:
    """Draw the merges that the answer can be worked out from, if they are few, and Reveal."""
    merges = chosen.tokenizer.merges
    if chosen.tokenizer.model.applies_merges and 0 < len(merges) <= LISTED_MERGES:
        lines: list[Line] = [[left, " + ", right, " → ", token] for left, right, token, _ in merges]
        listed = Rules(
            lines, cards_of(chosen.notation, tokens_in(lines)), title="The merges, in order"
        )
        show_figures(listed, key="encode_question", bundle=EXPLANATION)
    reveal = {REVEALED: encoding.key}
    st.button(
        "Reveal", on_click=lambda: st.session_state.update(reveal), type="primary", shortcut="Space"
    )
