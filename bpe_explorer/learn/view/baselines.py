"""The lesson's first half: three simple ways to cut text, and what is wrong with each."""

import streamlit as st

from bpe_explorer.charts.view import show_chart
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import LARGE
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.learn.bills import word_word_stats
from bpe_explorer.learn.sentence import (
    LONGEST_SENTENCE,
    Lesson,
    bytes_prose,
    characters_prose,
    ratio_prose,
    sentence_figure,
)
from bpe_explorer.picker.handle import Handle, fixed_baselines, word_baseline
from bpe_explorer.server.messages import notice
from bpe_explorer.server.widgets import showing
from bpe_explorer.tokens.view import show_figures


def show_numbers(lesson: Lesson) -> None:
    st.header("1. A network needs numbers", anchor=False)
    st.markdown(
        "A neural network multiplies and adds; it cannot read. So a **tokenizer** cuts text into "
        "tokens, and swaps each for its number in a fixed list, the **vocabulary**. That number, "
        "the token's **id**, picks a row from a table of learned vectors, and those vectors are "
        "all that the network ever sees. Where should the cuts go? Try the choices on a sentence."
    )
    box = showing("sentence", lesson.typed, lesson.use_sentence)
    st.text_input("Your sentence: all that follows is worked out from it", live="400ms", **box)
    with st.container():
        if not lesson.is_usable:
            notice(f"Type 1 to {LONGEST_SENTENCE} characters. Until then the lesson uses its own.")
    sentence = lesson.sentence
    st.markdown(
        "One yardstick is the **compression ratio**: bytes of text per token. "
        + ratio_prose(sentence.size, word_baseline(sentence).measure(sentence))
    )


def show_characters_and_bytes(sentence: Corpus) -> None:
    character, byte = fixed_baselines()
    st.header("2. Characters: a huge vocabulary, mostly idle", anchor=False)
    st.markdown("Unicode has already numbered every character, so those numbers could be the ids.")
    _show_tokens(character, sentence, "characters")
    st.markdown(characters_prose(character.measure(sentence)))
    st.header("3. Bytes: a tiny vocabulary, long sequences", anchor=False)
    st.markdown(
        "UTF-8 stores a character as one to four bytes. With a token for each of the "
        f"{byte.notation.tokenizer.vocab_size} byte values, any text can be spelled and nothing is unknown."
    )
    _show_tokens(byte, sentence, "bytes")
    st.markdown(bytes_prose(byte.measure(sentence), character.measure(sentence)))


def show_words(space: Workspace, lesson: Lesson) -> None:
    word = word_baseline(lesson.sentence)
    st.header("4. Words: short sequences, no end to the vocabulary", anchor=False)
    st.markdown("Split at spaces, and number each word as it first appears.")
    _show_tokens(word, lesson.sentence, "words")
    word_stats = word_word_stats(Corpus.from_example(LARGE))
    st.markdown(
        "That list is short only because it has read one sentence. Python's reference manual has "
        f"{word_stats.words:,} words, {word_stats.distinct:,} of them different, and "
        f"{word_stats.rare / word_stats.distinct:.0%} of those occur only once or twice."
    )
    show_chart(word_stats.growth)
    st.markdown(
        "However long the list, some word is missing from it. That word becomes id 0, "
        "**unknown**, and its letters are lost. And even when `low` and `lowest` are both in the "
        "list, they are strangers: their ids say nothing of what they share."
    )
    box = showing("new_words", lesson.words_to_try, lesson.use_words)
    st.text_input("Try words on your sentence's vocabulary", live="400ms", **box)
    with st.container():
        if len(lesson.words_to_try) > LONGEST_SENTENCE:
            notice(f"Type up to {LONGEST_SENTENCE} characters.")
        elif lesson.words_to_try.strip():
            _show_tokens(word, Corpus(lesson.words_to_try), "unknown")
    if st.button("Measure on text that was not trained on", icon=":material/arrow_forward:"):
        scene = space.scene
        space.use_corpus(lesson.sentence)
        scene.part, scene.measure = "tokenizers", "new"
        scene.text = scene.text or lesson.words_to_try
        st.switch_page("pages/compare.py")


def _show_tokens(handle: Handle, text: Corpus, key: str) -> None:
    show_figures(sentence_figure(handle, text), key=f"lesson_{key}")
