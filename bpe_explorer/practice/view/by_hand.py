"""The drill in which the student encodes a word."""

from dataclasses import dataclass

import streamlit as st

from bpe_explorer.answers.reading import Answer, Row
from bpe_explorer.answers.tokens import has_separators, read_tokens
from bpe_explorer.answers.view import show_reading
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.practice import by_hand
from bpe_explorer.practice.board import Board, Button, Move
from bpe_explorer.practice.verdicts import verdict_figure
from bpe_explorer.practice.view.board import show_board, show_practice_figures
from bpe_explorer.practice.view.source import choose_task
from bpe_explorer.recording.run import Run
from bpe_explorer.server.cache import digest, remember
from bpe_explorer.server.messages import notice
from bpe_explorer.server.session import kept
from bpe_explorer.server.widgets import showing
from bpe_explorer.tokens.cards import cards_of
from bpe_explorer.tokens.sheet import lay_out

LONGEST_WORD = 40
LONGEST_ANSWER = 1000


@dataclass
class EncodingByHand(Answer):
    """The word and the answer hold for one run. Another starts with its own word."""

    run: str = ""
    word: str = ""
    checked_word: str = ""  # a verdict on the last word's answer would give the new one away


def encode_by_hand(space: Workspace) -> None:
    run, corpus, suggestion = choose_task(space, "by_hand_source")
    if not run.total:
        notice("This corpus has no merges to apply. Add text, or take an exercise.")
        return
    stored, name = kept(EncodingByHand), digest(run.key)
    fresh = EncodingByHand(run=name, word=suggestion or _new_word(run, corpus))
    answer = stored if stored.run == name else fresh

    def begin() -> None:
        if stored.run != name:
            stored.run, stored.word, stored.checked_word = name, fresh.word, ""
            stored.write("")

    def choose(word: str) -> None:
        begin()
        stored.word = word

    def check(text: str | None = None) -> None:
        begin()
        stored.checked_word = stored.word
        if text is not None:
            stored.write(text)

    def clicked(move: Move) -> None:
        tokens = by_hand.clicked_tokens(answer.word, move.joined, run.notation)
        check(" | ".join(tokens))
        stored.edited = [Row(1, stored.text, (token,)) for token in tokens]

    question, result = st.columns(2, gap="medium")
    with question:
        word = st.text_input("Word to encode", **showing("by_hand_word", answer.word, choose))
        if len(word) > LONGEST_WORD or not run.tokenizer.encode(word):
            notice(f"Type a word to encode, of up to {LONGEST_WORD} characters.")
            return
        show_practice_figures(by_hand.merge_list(word, run.tokenizer, run.notation), key="rules")
        show_board(_board(word, run), clicked, "symbols")
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            marker = ", and its marker" if run.notation.marker else ""
            label = f"Or type its tokens, with spaces between them{marker}"
            st.text_input(label, **showing("by_hand_tokens", answer.text, check))
            st.button("Check", on_click=check)
    with result:
        _show_verdict(answer, run)


def _show_verdict(answer: EncodingByHand, run: Run) -> None:
    if len(answer.text) > LONGEST_ANSWER:
        notice(f"Keep the answer to {LONGEST_ANSWER:,} characters.")
    elif answer.text.strip() and answer.checked_word == answer.word:
        reading = read_tokens(answer.text, answer.word)
        is_clear = answer.edited is not None or has_separators(answer.text, answer.word)
        verdict = by_hand.mark_encoding(answer.word, answer.rows(reading), run.notation, is_clear)
        show_practice_figures(verdict_figure(verdict, run.notation), key="by_hand_verdict")
        with st.expander("What was read", expanded=verdict.outcome == "unread"):
            show_reading(answer, reading, "by_hand")


@remember
def _new_word(run: Run, corpus: Corpus) -> str:
    return by_hand.new_word(corpus.text, run.tokenizer)


def _board(word: str, run: Run) -> Board:
    sheet = lay_out(by_hand.base_symbols(word, run.tokenizer), run.notation, word_a_line=True)
    return Board(
        question=digest(run.key + word),
        prompt="Click the gaps that close",
        sheet=sheet,
        cards=cards_of(run.notation, set(sheet.symbols)),
        gaps="join",
        buttons=[Button("check", "Check these", is_primary=True)],
    )
