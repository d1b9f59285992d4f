"""The new text that Encode and Compare try a tokenizer on."""

import streamlit as st

from bpe.teach import limits
from bpe.teach.examples import EXAMPLES
from bpe.ui.state import Workspace, showing

FOR_GPT2 = "strawberry, or a strawberry? 🍓"
FOR_ANY_CORPUS = "Tokenizers read unfamiliar words in pieces 🐢"


def trial_text_box(space: Workspace, label: str, key: str) -> str:
    view = space.view

    def use(text: str) -> None:
        limits.check_trial_text(text)
        view.text, view.encoding_step = text, 0

    text = view.text
    if text is None:
        text = EXAMPLES[view.corpus.example].trial_text if view.corpus.example else FOR_ANY_CORPUS
        text = FOR_GPT2 if view.tokenizer == "gpt2" else text
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        st.text_area(label, height=68, **showing(key, text, use))
        st.button("Encode")  # leaving the box commits its text
    return text
