"""Hide answer: a class votes on a text's tokens before it sees them."""

from functools import partial

import streamlit as st

from bpe_explorer.corpus.page_views import EncodeView
from bpe_explorer.encode.grids import EXPLANATION
from bpe_explorer.picker.handle import Handle
from bpe_explorer.tokens.cards import Line, cards_of, tokens_in
from bpe_explorer.tokens.figures import Lines
from bpe_explorer.tokens.view import show_figures

LISTED_MERGES = 20


class Rules(Lines, tag="rules"):
    """A numbered list of merges."""


def is_stepping(view: EncodeView, chosen: Handle) -> bool:
    """Tell whether All steps is open, which only BPE has."""
    return view.view == "steps" and chosen.tokenizer.model.applies_merges


def is_hidden(view: EncodeView, chosen: Handle) -> bool:
    """Tell whether to keep the tokens back. They would answer every question of the stepper."""
    return view.hide_answer and (is_stepping(view, chosen) or not view.revealed)


def show_question(view: EncodeView, chosen: Handle) -> None:
    """Draw the merges that the answer can be worked out from, if they are few, and Reveal."""
    merges = chosen.tokenizer.merges
    if chosen.tokenizer.model.applies_merges and 0 < len(merges) <= LISTED_MERGES:
        lines: list[Line] = [[left, " + ", right, " → ", token] for left, right, token, _ in merges]
        cards = cards_of(chosen.notation, tokens_in(lines))
        listed = Rules(lines, cards, title="The merges, in order")
        show_figures(listed, key="encode_question", bundle=EXPLANATION)
    reveal = partial(setattr, view, "revealed", True)
    st.button("Reveal", on_click=reveal, type="primary", shortcut="Space")
