"""Encode new text, and decode ids."""

import streamlit as st

from bpe.ui import encoding
from bpe.ui.picker import pick_tokenizer
from bpe.ui.shell import enter_page
from bpe.ui.trial_text import trial_text_box

space = enter_page()
whole = pick_tokenizer(space, "encode")

text_column, merges_column = st.columns([3, 1])
with text_column:
    text = trial_text_box(space, "Text to encode", key="encode_text")
with merges_column:
    chosen = encoding.first_merges(space, whole)

run = encoding.encode(space, chosen, text)
ids = encoding.show_tokens(chosen, text)

if ids:
    st.header("Step by step", anchor=False)
    encoding.show_steps(space, run)

    st.header("Characters, bytes and tokens", anchor=False)
    encoding.show_alignment(chosen, text)

st.header("Decode", anchor=False)
encoding.show_decoding(whole, ids)
