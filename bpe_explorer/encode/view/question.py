"""Hide answer: a class votes on a text's tokens before it sees them."""

from functools import partial

import streamlit as st

from bpe_explorer.corpus.page_views import EncodeView
from bpe_explorer.encode.grids import EXPLANATION
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.widgets import bind_widget
from bpe_explorer.tokens.cards import Cards, Line, cards_of, tokens_in
from bpe_explorer.tokens.figures import Figure
from bpe_explorer.tokens.view import show_figures

LISTED_MERGES = 20


class Rules(Figure, tag="rules"):
    lines: list[Line]
    cards: Cards


def is_hidden(view: EncodeView) -> bool:
    """Tell whether to keep the tokens back. Each new text or tokenizer is a new question."""
    return view.hide_answer and not view.revealed


def offer_to_hide(view: EncodeView) -> None:
    def switch(is_on: bool) -> None:
        view.hide_answer, view.revealed = is_on, False

    st.toggle("Hide answer", **bind_widget("hide_answer", view.hide_answer, switch))


def show_question(view: EncodeView, chosen: Handle) -> None:
    """Draw the merges that the answer can be worked out from, if they are few, and Reveal."""
    merges = chosen.tokenizer.merges
    if chosen.tokenizer.model.applies_merges and 0 < len(merges) <= LISTED_MERGES:
        lines: list[Line] = [[left, " + ", right, " → ", token] for left, right, token, _ in merges]
        listed = Rules(
            lines, cards_of(chosen.notation, tokens_in(lines)), title="The merges, in order"
        )
        show_figures(listed, key="encode_question", bundle=EXPLANATION)
    reveal = partial(setattr, view, "revealed", True)
    st.button("Reveal", on_click=reveal, type="primary", shortcut="Space")
