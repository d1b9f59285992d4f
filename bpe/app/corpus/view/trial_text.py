"""The new text that Encode and Compare try a tokenizer on."""

import streamlit as st

from bpe.app.corpus.examples import EXAMPLES
from bpe.app.corpus.workspace import Workspace
from bpe.app.server import limits
from bpe.app.server.widgets import showing

FOR_GPT2 = "strawberry, or a strawberry? 🍓"
FOR_ANY_CORPUS = "Tokenizers read unfamiliar words in pieces 🐢"


def trial_text_box(space: Workspace, label: str, key: str) -> str:
    scene = space.scene

    def use(text: str) -> None:
        limits.check_trial_text(text)
        scene.text, scene.encoding_step = text, 0

    text = scene.text
    if text is None:
        text = EXAMPLES[scene.corpus.example].trial_text if scene.corpus.example else FOR_ANY_CORPUS
        text = FOR_GPT2 if scene.tokenizer == "gpt2" else text
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        st.text_area(label, height=68, **showing(key, text, use))
        st.button("Encode")  # leaving the box commits its text
    return text
