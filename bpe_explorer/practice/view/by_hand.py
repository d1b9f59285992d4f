"""The drill in which the student encodes a word."""

from dataclasses import dataclass

import streamlit as st

from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.page_views import PracticeView
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.practice import by_hand
from bpe_explorer.practice.board import Board, Button, Move, draw_words
from bpe_explorer.practice.verdicts import Verdict, verdict_figure
from bpe_explorer.practice.view.board import show_board, show_practice_figures
from bpe_explorer.practice.view.source import choose_task
from bpe_explorer.recording.run import Run
from bpe_explorer.server.cache import digest, remember
from bpe_explorer.server.messages import notice
from bpe_explorer.server.scheduling import turn_for
from bpe_explorer.server.session import browser_stored
from bpe_explorer.server.widgets import bind_widget

LONGEST_WORD = 40
LONGEST_ANSWER = 1000


@dataclass
class EncodingByHand:
    """An answer, which holds for one word of one run."""

    question: str = ""
    joins: list[int] | None = None  # None if what was typed could not be read
    typed: str = ""
    is_checked: bool = False


def encode_by_hand(space: Workspace) -> None:
    run, corpus, suggestion = choose_task(space)
    if not run.total:
        notice("This corpus has no merges to apply. Add text, or take an exercise.")
        return
    word = space.view(PracticeView).word or suggestion or _new_word(run, corpus)
    stored, question = browser_stored(EncodingByHand), digest(run.key + word)
    answer = stored if stored.question == question else EncodingByHand()

    def choose(typed: str) -> None:
        space.view(PracticeView).word = typed[: 2 * LONGEST_WORD]

    def clicked(move: Move) -> None:
        stored.question, stored.joins, stored.typed = question, move.joined, ""
        stored.is_checked = move.action == "check"

    def typed(text: str) -> None:
        joins = by_hand.joins_typed(text[:LONGEST_ANSWER], word, run.tokenizer)
        stored.question, stored.typed, stored.is_checked = question, text, bool(text.strip())
        stored.joins = None if joins is None else sorted(joins)

    task, result = st.columns(2, gap="medium")
    with task:
        st.text_input("Word to encode", **bind_widget("by_hand_word", word, choose))
        if len(word) > LONGEST_WORD or not run.tokenizer.encode(word):
            notice(f"Type a word to encode, of up to {LONGEST_WORD} characters.")
            return
        merges = by_hand.merge_list(word, run.tokenizer, run.notation, corpus.opening)
        show_practice_figures(merges, key="rules")
        board = Board(
            question=question,
            joined=answer.joins or [],
            typed=answer.typed,
            prompt="Click each + that the merges join.",
            words=draw_words(by_hand.base_symbols(word, run.tokenizer), run.notation),
            gaps="join",
            buttons=[Button("check", "Check these", is_primary=True)],
        )
        show_board(board, clicked, "symbols")
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            label = "Or type its tokens, with spaces or | between them"
            st.text_input(label, **bind_widget("by_hand_tokens", answer.typed, typed))
            st.button("Check", on_click=setattr, args=(stored, "is_checked", True))
    if not answer.is_checked:
        return
    if answer.joins is None:
        advice = (
            "That does not spell the word. Type all of its symbols, as in “low er” or “low|er”. "
            "Write ␣ for a space that belongs to a token."
        )
        verdict = Verdict("unread", [[advice]])
    else:
        verdict = by_hand.mark_encoding(word, answer.joins, run.tokenizer)
    with result:
        show_practice_figures(verdict_figure(verdict, run.notation, word), key="by_hand_verdict")


@remember
def _new_word(run: Run, corpus: Corpus) -> str:
    with turn_for(corpus.size):
        return by_hand.new_word(corpus.text, run.tokenizer)
