"""Character, byte, word and BPE tokenization, side by side."""

import streamlit as st

from bpe.app.charts import curves
from bpe.app.compare import view as comparing
from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.runs import large_corpus, large_run, train_with_progress
from bpe.app.corpus.view.trial_text import trial_text_box
from bpe.app.picker.view import published as models
from bpe.app.server import limits
from bpe.app.server.messages import notice
from bpe.app.server.widgets import showing_field
from bpe.app.shell.view import enter_page, has_tokens, masthead
from bpe.app.stepper.view import show_figures

TEXTS = {"training": "Training text", "held-out": "Held-out end", "new": "New text"}

space = enter_page()
masthead(space, "Characters, bytes, words or BPE?", uses_corpus=True)
if not has_tokens(space):
    st.stop()
run, corpus, text = space.greedy_run(), space.scene.corpus, space.scene.corpus

with st.container(horizontal=True, vertical_alignment="center"):
    st.markdown("**Measure on**", width="content")
    measured = st.segmented_control(
        "Measure on",
        list(TEXTS),
        format_func=TEXTS.__getitem__,
        required=True,
        label_visibility="collapsed",
        **showing_field(space.scene, "measure"),
    )
    model_names = models.production_switch("compare_models")

with st.container():
    if measured == "training":
        st.caption(
            "On its own training text, the word tokenizer knows every word. "
            "Measure on the held-out end or on new text to see what that hides."
        )
    elif measured == "held-out":
        corpus, text = map(Corpus, curves.hold_out(corpus.text))
        run = train_with_progress(corpus, space.scene.settings)
        st.caption(
            f"Trained on the first {corpus.size:,} bytes and measured on the last {text.size:,}. "
            "An unknown token is short only because its text is thrown away."
        )
    else:
        text = Corpus(trial_text_box(space, "Text to measure on", key="compare_text"))
    if model_names and text.size > limits.PRODUCTION_TEXT_BYTES:
        model_names = ()
        notice(
            f"Production tokenizers take up to {limits.PRODUCTION_TEXT_BYTES // limits.MB} MB "
            "here. Measure on the held-out end to see them."
        )

with st.spinner("Measuring…"):
    results = comparing.measure_all(run, corpus, text, model_names)
comparing.show_figures_as_bars(results.measurements)
comparing.show_table(results.measurements)

st.header("The same text under each", anchor=False)
with st.container():
    if len(text.text) > comparing.EXCERPT:
        st.caption("Only its opening is shown here; the figures above are of the whole text.")
    if model_names:
        st.caption(models.describe(model_names))
show_figures(*results.strips, key="strips")

st.header("Each merge trades vocabulary for length", anchor=False)
comparing.show_trade_off(results, space.scene.step)

st.header("More text, more words, without end", anchor=False)
st.caption(
    "Every new word needs a new id, so the word vocabulary has no bound. "
    "Bytes stay at 256, and BPE stops where you tell it to."
)
with st.spinner("Training on ever longer parts…"), st.grid(2, min_column_width=320, border=True):
    comparing.show_growth(space.greedy_run(), space.scene.corpus, "Your corpus")
    comparing.show_growth(large_run(), large_corpus(), "Python's manual")
