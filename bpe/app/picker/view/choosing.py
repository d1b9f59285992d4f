"""Which tokenizer Encode and Vocabulary use."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from bpe.app.corpus.workspace import Workspace
from bpe.app.picker.chosen import Chosen, mine
from bpe.app.picker.names import MINE, usual_name
from bpe.app.picker.view.models import Opened, offered_names, open_one, option_titles, showing_names
from bpe.app.picker.view.opening import opening_form
from bpe.app.picker.view.saving import saving_form
from bpe.app.server.messages import quiet
from bpe.app.server.session import kept
from bpe.app.server.widgets import fold

WIDTH = 520


def pick_tokenizer(
    space: Workspace, adjust: Callable[[Chosen], Chosen] = lambda chosen: chosen
) -> Chosen:
    """One row: the choice, Open and Save. `adjust` may add a control, and change what is saved."""
    name, switch = usual_name(space.scene.tokenizer), partial(_switch, space)
    with st.container(key="picker", gap="xsmall"):  # so that a message shifts nothing below
        row = st.container(horizontal=True, vertical_alignment="center", gap="xxsmall", width=WIDTH)
        opened = None if name == MINE else open_one(name)
        if opened:
            kept(Opened).add(name)
        elif name != MINE:
            quiet("Your own tokenizer is shown instead.")
        whole = opened or mine(space.run())
        with row:
            st.selectbox(
                "Tokenizer",
                list(dict.fromkeys([MINE, *offered_names(name)])),
                format_func=option_titles(),
                label_visibility="collapsed",
                **showing_names("tokenizer", name, switch),
            )
            chosen = adjust(whole)
            fold("Open", "open", lambda: opening_form(switch))
            fold("Save", "save", lambda: saving_form(chosen))
    return chosen


def _switch(space: Workspace, name: str) -> None:
    scene = space.scene
    scene.tokenizer, scene.first_merges, scene.encoding_step = name, None, 0
