"""The Practice page's browser components, as Python calls."""

from collections.abc import Callable

import streamlit as st

from bpe_explorer.practice.board import Board, Move
from bpe_explorer.server.bundles import Bundle
from bpe_explorer.server.components import mount, on_message
from bpe_explorer.tokens.bundles import FIGURE_FILES, figure_bundle
from bpe_explorer.tokens.figures import Figure
from bpe_explorer.tokens.view import show_figures

_OWN_FIGURES = ("practice/web/figures.css", "practice/web/figures.js")
_BOARD_FILES = ("practice/web/board.html", "practice/web/board.css", "practice/web/board.js")

FIGURES = figure_bundle("practice", *_OWN_FIGURES)
BOARD = Bundle("board", FIGURE_FILES + _OWN_FIGURES + _BOARD_FILES)


def show_practice_figures(*figures: Figure, key: str) -> None:
    with st.container(key=f"projected_{key}"):
        show_figures(*figures, key=key, bundle=FIGURES)


def show_board(board: Board, on_move: Callable[[Move], None], key: str) -> None:
    def moved(move: Move) -> None:
        if move.question == board.question:
            on_move(move)

    with st.container(key=f"projected_{key}" if board.gaps == "join" else f"projected_full_{key}"):
        mount(BOARD, board, key, **on_message(key, "move", Move, moved))
