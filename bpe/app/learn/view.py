"""The lesson. Figures in its prose are computed, and the reader's words appear only in chips."""

from collections import Counter
from typing import NamedTuple

import streamlit as st

from bpe.app.charts.view import COLOURS, display_name
from bpe.app.compare import view as comparing
from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.examples import DEFAULT, EXAMPLES
from bpe.app.corpus.runs import large_corpus, large_run
from bpe.app.corpus.view.state import workspace
from bpe.app.server.cache import remember
from bpe.app.server.messages import notice
from bpe.app.stepper import figures
from bpe.app.stepper.narration import rule_line
from bpe.app.stepper.notation import Lexicon
from bpe.app.stepper.view import show_figures
from bpe.app.stepper.wording import counted, ratio_text, summary_line, trip_text
from bpe.baselines import CharacterTokenizer, Tokenizer, WordTokenizer
from bpe.comparison import Measurement, measure, the_four
from bpe.settings import Settings
from bpe.tokenizer import BPETokenizer
from bpe.trainer import train

LONGEST_SENTENCE = 300
LISTED_MERGES = 12
TEXTBOOK_FORM = Settings("chars", "words", "_", lowercase=True)


class Sentence(NamedTuple):
    text: str
    bpe: BPETokenizer
    tokenizers: dict[str, Tokenizer]
    measured: dict[str, Measurement]


def ask_for_sentence() -> Sentence:
    st.markdown("The figures below are worked out from this sentence. Change it, and they follow.")
    usual = EXAMPLES[DEFAULT].read()
    text = st.text_input(
        "Your sentence", usual, key="sentence", persist_state="session", live="400ms"
    )
    with st.container():
        if not text.strip() or len(text) > LONGEST_SENTENCE:
            notice(f"Type 1 to {LONGEST_SENTENCE} characters. Until then the lesson uses its own.")
            text = usual
    bpe = train(text)
    tokenizers = the_four(text, bpe)
    measured = {name: measure(name, each, text) for name, each in tokenizers.items()}
    return Sentence(text, bpe, tokenizers, measured)


def _breakdown(sentence: Sentence, name: str) -> None:
    figure = figures.word_by_word(
        sentence.text,
        Lexicon(sentence.tokenizers[name]),
        title=display_name(name),
        summary=summary_line(sentence.measured[name]),
        colour=COLOURS[name],
    )
    show_figures(figure, key=f"lesson_{name}")


def _play(page: str, label: str) -> None:
    st.page_link(f"pages/{page}.py", label=f"**{label}**", icon=":material/arrow_forward:")


def _numbers(sentence: Sentence) -> None:
    size, word = sentence.measured["byte"].tokens, sentence.measured["word"]
    st.header("1. A network needs numbers", anchor=False)
    st.markdown(
        "A neural network multiplies and adds; it cannot read. So a **tokenizer** cuts text into "
        "pieces called **tokens**, and swaps each for its number in a fixed list, the "
        "**vocabulary**. That number, the token's **id**, picks a row from a table of learned "
        "vectors, and those vectors are all that the network ever sees.\n\n"
        "Where should the cuts go? One yardstick is the **compression ratio**: bytes of text per "
        f"token. Your sentence is {counted(size, 'byte')}. Cut at its spaces it is "
        f"{counted(word.tokens, 'token')}, a ratio of {size} ÷ {word.tokens} = "
        f"{ratio_text(word.compression_ratio)} ({trip_text(word.round_trip)}). A ratio counts only "
        "if the text survives the **round trip**: decoding the ids must give it back."
    )
    _play("encode", "Turn any text into ids")


def _characters(sentence: Sentence) -> None:
    measured = sentence.measured["character"]
    st.header("2. Characters: a huge vocabulary, mostly idle", anchor=False)
    st.markdown("Unicode has already numbered every character, so those numbers could be the ids.")
    _breakdown(sentence, "character")
    st.markdown(
        f"Unicode {CharacterTokenizer.unicode_version} has {measured.vocab_size:,} characters, and "
        f"your sentence uses {measured.distinct_tokens}. The model pays for all of them, and a "
        "token still covers only one character."
    )
    _play("compare", "Compare the four on any corpus")


def _bytes(sentence: Sentence) -> None:
    measured = sentence.measured["byte"]
    st.header("3. Bytes: a tiny vocabulary, long sequences", anchor=False)
    st.markdown(
        "UTF-8 stores a character as one to four bytes. With a token for each of the "
        f"{measured.vocab_size} byte values, any text can be spelled and nothing is ever unknown."
    )
    _breakdown(sentence, "byte")
    st.markdown(
        "The price is length. Even plain English takes a token for every letter, and many scripts "
        f"take two or three. Your sentence comes to {counted(measured.tokens, 'token')}."
    )
    _play("languages", "See what each language pays")


@remember
def _word_census() -> tuple[int, int, int]:
    """In the large corpus: words, distinct words, and those that occur at most twice."""
    counts = Counter(large_corpus().text.split())
    return counts.total(), len(counts), sum(count <= 2 for count in counts.values())


def _words(sentence: Sentence) -> None:
    st.header("4. Words: short sequences, no end to the vocabulary", anchor=False)
    st.markdown("Split at spaces, and number each word as it first appears.")
    _breakdown(sentence, "word")
    total, distinct, rare = _word_census()
    st.markdown(
        f"A vocabulary of {sentence.measured['word'].vocab_size} looks unbeatable, but it has read "
        f"one sentence. Python's reference manual has {total:,} words, {distinct:,} of them "
        f"different, and {rare:,} of those ({rare / distinct:.0%}) occur only once or twice. "
        "More text always brings new ones."
    )
    comparing.show_growth(large_run(), large_corpus(), "Python's manual")
    st.markdown(
        "However long the list, some word is missing from it: `lowly`, perhaps, or a typo. It "
        "becomes id 0, **unknown**, and its letters are lost. And even when `low` and `lowest` "
        "are both in the list, they are strangers: their ids say nothing of what they share."
    )
    trial = st.text_input(
        "Try words on your sentence's vocabulary",
        " ".join([*sentence.text.split()[:3], "lowly", "lwoer"]),
    )
    words = WordTokenizer(sentence.text)
    show_figures(
        figures.word_by_word(trial[:LONGEST_SENTENCE], Lexicon(words)), key="lesson_unknown"
    )
    st.markdown("So bytes are too few, words are too many, and what we want lies between.")
    if st.button("Measure on text that was not trained on", icon=":material/arrow_forward:"):
        workspace().scene.measure = "new"
        st.switch_page("pages/compare.py")


def _bpe(sentence: Sentence) -> None:
    st.header("5. BPE: let the text choose the pieces", anchor=False)
    st.markdown(
        "In 1994 Philip Gage described a way to compress files: find the most frequent pair of "
        "neighbouring bytes, replace it with a new symbol, and repeat. **Byte-pair encoding** "
        "builds a vocabulary in the same way. Each **merge** adds one token and shortens the text. "
        "Common words end up whole, rare ones stay in pieces, and you choose when to stop.\n\n"
        "You will meet it in two forms. GPT-style models start from **bytes** and keep the space "
        "in front of its word, so nothing is lost:"
    )
    _trained(sentence.text, sentence.bpe, "Bytes, space in front")
    st.markdown(
        "Textbooks often start from lowercased **characters**, drop the spaces, and close each "
        "word with a marker, so that an ending is told apart from the same letters inside a word:"
    )
    _trained(sentence.text, train(sentence.text, TEXTBOOK_FORM), "Characters, end-of-word marker")
    st.markdown(
        "The ids are arbitrary: each new token just takes the next free number. **The ordered "
        "list of merges is the tokenizer.** To encode new text, start from its base symbols and "
        "apply the merges in the order in which they were learned."
    )
    if st.button(
        "Make your sentence the corpus, and step through it", icon=":material/arrow_forward:"
    ):
        workspace().use_corpus(Corpus(sentence.text))
        st.switch_page("pages/merges.py")


def _trained(text: str, tokenizer: BPETokenizer, title: str) -> None:
    lexicon, merges = Lexicon(tokenizer), tokenizer.merges
    summary = summary_line(measure("bpe", tokenizer, text))
    note = "" if merges else "No pair occurs twice, so nothing is merged. Repeat a word."
    if len(merges) > LISTED_MERGES:
        note = f"The first {LISTED_MERGES} of {len(merges)} merges."
    rules = [rule_line(merge)[:-1] for merge in merges[:LISTED_MERGES]]
    show_figures(
        figures.word_by_word(text, lexicon, title=title, summary=summary, colour=COLOURS["bpe"]),
        figures.explained("rules", rules, lexicon, note=note),
        key=f"lesson_{tokenizer.settings.base}_bpe",
    )


def _costs(sentence: Sentence) -> None:
    st.header("6. The two bills", anchor=False)
    st.markdown(
        "**A large vocabulary costs parameters.** The embedding table has a row of *d_model* "
        "numbers for each token, so it holds vocabulary × d_model of them. The output layer "
        "scores every entry each time that it writes a token. And rare tokens are learned badly, "
        "since their rows are seldom trained.\n\n"
        "**A long sequence costs time.** Attention compares each of N tokens with every other, so "
        "its work grows as N². The context window fills sooner, and generation slows, because "
        "each token takes a pass through the network."
    )
    left, right = st.columns(2)
    d_model = left.select_slider("d_model", [64, 128, 256, 512, 768, 1024, 2048, 4096, 8192], 768)
    options = ["Your sentence", "Python's manual"]
    measured = list(sentence.measured.values())
    if (
        right.segmented_control(
            "Trained and measured on", options, default=options[0], required=True
        )
        != options[0]
    ):
        corpus = large_corpus()
        measured = comparing.measure_all(large_run(), corpus, corpus, ()).measurements
    bills = {
        ("Embedding parameters", "vocabulary × d_model, log scale"): {
            each.tokenizer: each.vocab_size * d_model for each in measured
        },
        ("Attention scores", "N² for the text as one sequence, log scale"): {
            each.tokenizer: each.tokens**2 for each in measured
        },
    }
    with st.grid(2, min_column_width=300, border=True):
        for (title, subtitle), bill in bills.items():
            values = {name: (float(value), f"{value:,}") for name, value in bill.items()}
            comparing.show_bars(title, subtitle, values, "log")
    st.markdown(
        "On one sentence, words seem to win both. Switch to the manual: the word vocabulary has "
        "overtaken BPE's, and is still growing. With BPE you set the first bill yourself, the "
        "second stays far below that of bytes, and no text is lost."
    )
    _play("compare", "Follow the trade-off merge by merge")
    _play("practice", "Test yourself")


PARTS = [_numbers, _characters, _bytes, _words, _bpe, _costs]
