"""The lesson's second half: BPE, what it costs, and what to choose."""

import inspect

import streamlit as st

import bpe.textbook
from bpe.settings import Settings
from bpe_explorer.charts.view import choose_d_model, show_chart_row
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import EXAMPLES, LARGE
from bpe_explorer.corpus.training import train_shared
from bpe_explorer.learn.bills import bills_verdict, cost_charts, measure_four
from bpe_explorer.learn.sentence import FORMS, Lesson, bpe_prose
from bpe_explorer.server.messages import finding
from bpe_explorer.server.widgets import choose_one, copyable, showing, showing_field


def show_bpe(lesson: Lesson) -> None:
    st.header("5. BPE: let the text choose the pieces", anchor=False)
    st.markdown(
        "Bytes are too few, and words too many. In 1994 Philip Gage described a way to compress "
        "files: find the most frequent pair of neighbouring bytes, replace it with a new symbol, "
        "and repeat. **Byte-pair encoding** builds a vocabulary in the same way. Each **merge** "
        "adds one token and shortens the text. Common words end up whole, rare ones stay in "
        "pieces, and you choose when to stop.\n\n"
        "GPT-style models start from bytes, and keep the space in front of its word. Textbooks "
        "often start from lowercased characters, drop the spaces, and close each word with a "
        "marker. Step through either:"
    )
    form = lesson.form if lesson.form in FORMS else Lesson.form
    choose_one("Form", list(FORMS), **showing("form", form, lesson.use_form))
    run = train_shared(lesson.sentence, FORMS[form])
    pass
    st.markdown(
        f"{bpe_prose(lesson.sentence.text, run)}\n\n"
        "Each new token just takes the next free id. **The ordered list of merges is the "
        "tokenizer:** to encode new text, start from its bytes and replay the merges in order. "
        "That is the whole algorithm, and here it is in Python, as `bpe/textbook.py`:"
    )
    copyable(inspect.getsource(bpe.textbook), "python", wrap_lines=False, height=440)


def show_bills(lesson: Lesson) -> None:
    st.header("6. The two bills", anchor=False)
    st.markdown(
        "**A large vocabulary costs parameters.** The embedding table has a row of *d_model* "
        "numbers for each token. The output layer scores every entry each time that it writes a "
        "token. And rare tokens are learned badly, since their rows are seldom trained.\n\n"
        "**A long sequence costs time.** Attention compares each of N tokens with every other, so "
        "its work grows as N². The context window fills sooner, and generation slows, because "
        "each token takes a pass through the network."
    )
    with st.container(horizontal=True, gap="medium"):
        texts = {False: "Python's manual", True: "Your sentence"}
        state = showing_field(lesson, "bills_for_sentence", "bills")
        choose_one("Trained and measured on", texts, label_visibility="visible", **state)
        d_model = choose_d_model(lesson)
    if lesson.bills_for_sentence:
        four = measure_four(lesson.sentence, Settings())
    else:
        four = measure_four(Corpus.from_example(LARGE), EXAMPLES[LARGE].settings)
    finding(bills_verdict(four))
    show_chart_row(*cost_charts(four, d_model, texts[lesson.bills_for_sentence]))


def show_close() -> None:
    st.header("So what should you choose?", anchor=False)
    st.markdown(
        "- **For a model that exists, its own tokenizer.** Its ids mean nothing under another. "
        "When it trips, look at the tokens first.\n"
        "- **For a new one, pieces built from bytes.** No text is then unknown.\n"
        "- **Train on the text that it will meet.** A language that the tokenizer never saw pays "
        "in more tokens for the same meaning.\n"
        "- **Double the vocabulary while that pays,** on text that you did not train on. Stop when "
        "the gain is small and many of the new tokens are rare."
    )
    with st.container(horizontal=True):
        for page, label in (
            ("merges", "Step through a corpus"),
            ("compare", "Compare tokenizers and sizes"),
            ("languages", "See who pays"),
            ("practice", "Test yourself"),
        ):
            st.page_link(f"pages/{page}.py", label=label, icon=":material/arrow_forward:")
