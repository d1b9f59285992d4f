"""The same meaning in many languages, and what it costs in tokens."""

import streamlit as st

from bpe.app.languages.view import prices as pricing
from bpe.app.languages.view.texts import edit_parallel_texts
from bpe.app.picker.view import published as models
from bpe.app.shell.view import enter_page, masthead

TINY_CORPUS = 1000  # bytes; BPE then hardly differs from bytes

space = enter_page()
masthead(space, "What each language pays", uses_corpus=True)
run = space.greedy_run()

with st.container(horizontal=True, vertical_alignment="center"):
    model_names = models.production_switch("language_models")
    texts = edit_parallel_texts()
    if space.scene.corpus.size < TINY_CORPUS:
        label = "Your corpus is tiny: train on an English story"
        st.button(label, on_click=space.use_example, args=("story",))

st.header("Tokens for the same meaning, relative to English", anchor=False)
st.caption(
    f"{texts.provenance} It is a small sample, so read the figures as rough. "
    "⚠ counts unknown tokens: they look like good compression, but their text is lost."
)
pricing.show_prices(run, space.scene.corpus, texts.passages, model_names)

st.header("See the tokens", anchor=False)
pricing.show_chips(run, space.scene.corpus, texts.passages, model_names)

st.header("Experiment: who is in the training text?", anchor=False)
pricing.show_experiment(texts.passages, texts.training)
