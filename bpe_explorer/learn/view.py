"""The five chapters of the lesson."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from bpe.settings import Settings
from bpe.text.reading import utf8
from bpe_explorer.charts.view import choose_d_model, show_chart_row
from bpe_explorer.corpus import links
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import EXAMPLES, LARGE
from bpe_explorer.corpus.page_views import CompareView, EncodeView, LearnView, PageView
from bpe_explorer.corpus.scene import Scene
from bpe_explorer.corpus.training import train
from bpe_explorer.encode.grids import EXPLANATION
from bpe_explorer.learn import cases, charts, figures
from bpe_explorer.picker.handle import Handle, fixed_baselines, word_baseline
from bpe_explorer.picker.view.models import open_one
from bpe_explorer.server.bundles import files_in
from bpe_explorer.server.messages import finding, notice
from bpe_explorer.server.navigation import app_address
from bpe_explorer.server.widgets import bind_widget
from bpe_explorer.stepper.view import show_stepper
from bpe_explorer.tokens.bundles import figure_bundle
from bpe_explorer.tokens.figures import Panels
from bpe_explorer.tokens.view import show_figures

LESSON = figure_bundle("lesson", *files_in("learn", "lesson.css lesson.js"))
LONGEST_TEXT = 300  # characters


def what_a_model_reads(view: LearnView) -> None:
    st.markdown(
        "A language model can only add and multiply numbers. So a **tokenizer** cuts text into "
        "pieces called **tokens**, and replaces each with its **id**: its number in a fixed list, "
        "the **vocabulary**."
    )
    with st.container(key="projected_reading"):
        sentence = _text_box(view, "sentence", "Type your own sentence")
        with st.container():
            model = open_one(cases.MODEL)
        reading = cases.reading_figure(model or _trained_on_the_manual(), sentence)
        show_figures(reading, key="reading", bundle=LESSON)
    if not model:
        return
    st.markdown("This is one reason why models trip over spelling and sums.")
    every, first = cases.case_figures(model), cases.CASES_IN_VIEW
    show_figures(Panels(every[:first], least_width=320), key="cases", bundle=LESSON)
    with st.expander(f"Show {len(every) - first} more cases"):
        show_figures(Panels(every[first:], least_width=320), key="more_cases", bundle=LESSON)


def why_subwords(view: LearnView) -> None:
    st.markdown(
        "Where should the cuts go? With **characters** or **bytes**, any text can be written, but "
        "it takes many tokens. With whole **words** it takes few, but a word that is not in the "
        "vocabulary becomes `<unk>`, the unknown token, and is lost. **Subwords** lie between: "
        "common words stay whole, and rare ones are cut into pieces.\n\n"
        "A byte is the unit in which text is stored. There are only 256 different ones, so é takes "
        "two and 🐢 takes four. Here, the word tokenizer and BPE have learned from Python's "
        "manual, so a word is common for them if it is common there."
    )
    sentence = _text_box(view, "sentence", "Type your own sentence")
    manual, bpe = Corpus.from_example(LARGE), _trained_on_the_manual()
    handles = [*fixed_baselines(), word_baseline(manual), bpe]
    with st.container(key="projected_four_ways"):
        show_figures(figures.sentence_panels(handles, sentence), key="four_ways")
    (heaps, zipf), conclusion = charts.word_laws(bpe, manual)
    st.subheader("No list of words is ever long enough", anchor=False)
    st.markdown(conclusion)
    show_chart_row(heaps)
    with st.expander("Show how often each word is used"):
        show_chart_row(zipf)
    st.subheader("Subwords are not morphemes", anchor=False)
    with st.container():
        model = open_one(cases.MODEL) or bpe
    st.markdown(
        "A **morpheme** is the smallest part of a word that has a meaning. BPE only counts what "
        f"is frequent, so its cuts match morphemes only sometimes. These are {model.label}'s."
    )
    show_figures(cases.morpheme_figure(model), key="morphemes")


def training(view: LearnView) -> None:
    st.markdown(
        "**Byte-pair encoding** (BPE) learns its subwords from a text, the **corpus**. It starts "
        "with one token for each byte, and **merges** the most frequent pair of neighbours into a "
        "new token, again and again. Press **Next**, and watch the code beside the steps."
    )
    run = train(_words_to_train_on(view), Settings())
    show_stepper(run, view, "lesson_step", source=figures.source_of(run))


def encoding(view: LearnView) -> None:
    st.markdown(
        "The ordered list of merges is the tokenizer. To **encode** a word, it starts from the "
        "word's bytes and applies the merges in the order in which it learned them. A word that "
        "it has never seen is simply left in smaller pieces."
    )
    with st.container(horizontal=True):
        corpus = _words_to_train_on(view)
        text = _text_box(view, "lesson_text", "New text to encode")
    run = train(corpus, figures.WITH_END)
    with st.container(key="projected_ladder"):
        show_figures(*figures.busiest_word(run, text), key="ladder", bundle=EXPLANATION)
    st.subheader("A whole text passes through five stages", anchor=False)
    show_figures(figures.pipeline(run, text), key="pipeline", bundle=LESSON)
    # In a tab of their own, these leave the reader's corpus as it is.
    plain = Scene(corpus, text=text.replace(figures.END, ""))  # as the others have no such token
    marked = Scene(corpus, figures.WITH_END, text=text)
    with st.container(horizontal=True):
        _link("See why each word is cut like that", "encode", marked, EncodeView(specials="tokens"))
        on_new_text = CompareView(measure="new")
        _link("Measure on text that was not trained on", "compare", plain, on_new_text)


def _link(label: str, page: str, scene: Scene, view: PageView) -> None:
    address = f"{app_address()}{page}?{urlencode(links.to_parameters(scene, view))}"
    st.link_button(label, address, icon=":material/open_in_new:")


def costs(view: LearnView) -> None:
    st.markdown(
        "Each merge makes the vocabulary larger and the text shorter. **A large vocabulary costs "
        "parameters,** the numbers that a model has to learn. For every token it learns a whole "
        "row of them, called an **embedding**. "
        "**A long text costs time:** the model's **attention** compares each token with "
        "every other token."
    )
    manual = Corpus.from_example(LARGE)
    handles = (*fixed_baselines(), word_baseline(manual), _trained_on_the_manual())
    _, byte, _, bpe = measured = [each.measure(manual) for each in handles]
    finding(charts.cost_verdict(byte, bpe), "The bars for words are hollow, as new words are lost.")
    picture = st.container(key="projected_costs")
    with st.expander("Change the size of an embedding"):
        d_model = choose_d_model(view)
    with picture:
        show_chart_row(*charts.cost_charts(measured, d_model, manual.name))
    st.subheader("How to choose", anchor=False)
    st.markdown(
        "- **With a model that exists, use its own tokenizer.** Other ids mean nothing to it.\n"
        "- **For a new model, use subwords that are built from bytes.** No text is then unknown.\n"
        "- **Train on the kind of text that it will meet.** A language that the tokenizer never "
        "saw needs more tokens for the same meaning.\n"
        "- **Double the vocabulary for as long as that pays,** on text that you did not train on. "
        "Stop when the gain is small and many of the new tokens are rare."
    )
    with st.container(horizontal=True):
        for page, label in (
            ("compare", "Compare tokenizers and sizes"),
            ("languages", "See what languages cost"),
            ("practice", "Test yourself"),
        ):
            st.page_link(f"pages/{page}.py", label=label, icon=":material/arrow_forward:")


CHAPTERS: dict[Any, tuple[str, Callable[[LearnView], None]]] = {
    "tokens": ("What a model reads", what_a_model_reads),
    "subwords": ("Why subwords?", why_subwords),
    "training": ("Train BPE", training),
    "encoding": ("Encode new text", encoding),
    "costs": ("What it costs", costs),
}


def _words_to_train_on(view: LearnView) -> Corpus:
    """Draw the box for the corpus, which gives the same merges with or without a special token."""
    return Corpus(_text_box(view, "lesson_corpus", "Words to train on").replace(figures.END, " "))


def _text_box(view: LearnView, field: str, label: str) -> str:
    """Draw a box for one of the lesson's texts, and return the text to work with."""

    def use(typed: str) -> None:
        utf8(typed)
        setattr(view, field, typed[: links.LONGEST_VALUE])
        view.lesson_step = 0

    text: str = getattr(view, field)
    is_usable = bool(text.strip()) and len(text) <= LONGEST_TEXT
    with st.container(gap="xsmall"):
        state = bind_widget(f"{field}_{view.chapter}", text, use, keeps_refused=True)
        st.text_input(label, live="300ms", **state)
        if not is_usable:
            notice(
                f"Type 1 to {LONGEST_TEXT} characters. Until then, the lesson uses its own text."
            )
    return text if is_usable else str(getattr(LearnView, field))


def _trained_on_the_manual() -> Handle:
    manual = Corpus.from_example(LARGE)
    return Handle.from_run(train(manual, EXAMPLES[LARGE].settings))
