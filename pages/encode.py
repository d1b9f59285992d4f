"""Encode a text, and see why it is split like that."""

import streamlit as st

from bpe_explorer.corpus.links import LEFT_OUT
from bpe_explorer.corpus.page_views import EncodeView
from bpe_explorer.corpus.scene import MINE, names_in
from bpe_explorer.encode.view.explanations import show_explanation
from bpe_explorer.encode.view.playground import refused_text, show_playground
from bpe_explorer.picker.view.choosing import pick_tokenizer
from bpe_explorer.shell.view import enter_page, masthead

space = enter_page()
view = space.view(EncodeView)
shown = [space.scene.tokenizer, *names_in(view.beside if view.view == "beside" else "")]
left_out = refused_text() or ("the ids to decode" if view.ids == LEFT_OUT else "")
masthead(space, "Why is this text split like that?", uses_corpus=MINE in shown, left_out=left_out)
with st.container(gap="xsmall"):  # so that a phone's first screen reaches the explanation
    chosen = pick_tokenizer(space, view)
    show_explanation(space, chosen, show_playground(space, chosen))
