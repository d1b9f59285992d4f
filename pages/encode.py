"""Encode new text, and decode ids."""

import streamlit as st

from bpe.app.corpus.view.trial_text import trial_text_box
from bpe.app.encode import view as encoding
from bpe.app.picker.view.picker import pick_tokenizer
from bpe.app.shell.view import enter_page, masthead

space = enter_page()
masthead(
    space,
    "Apply the merges to new text, and undo them",
    uses_corpus=space.scene.tokenizer == "mine",
)
whole = pick_tokenizer(space, "encode")

text_column, merges_column = st.columns([3, 1])
with text_column:
    text = trial_text_box(space, "Text to encode", key="encode_text")
with merges_column:
    chosen = encoding.first_merges(space, whole)

run = encoding.encode(chosen, text)
ids = encoding.show_tokens(chosen, text)

if ids:
    st.header("Step by step", anchor=False)
    encoding.show_steps(space, run)

    st.header("Characters, bytes and tokens", anchor=False)
    encoding.show_alignment(chosen, text)

st.header("Decode", anchor=False)
encoding.show_decoding(whole, ids)
