"""The drill in which the student picks the next merge."""

from dataclasses import dataclass, field

import streamlit as st

from bpe_explorer.corpus.page_views import PracticeView
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.practice.board import Board, Button, Move, Words, words_at
from bpe_explorer.practice.predictions import Quiz, mark_prediction
from bpe_explorer.practice.verdicts import verdict_figure
from bpe_explorer.practice.view.board import show_board
from bpe_explorer.practice.view.source import choose_task
from bpe_explorer.recording.run import Run
from bpe_explorer.server.cache import digest, remember
from bpe_explorer.server.messages import notice
from bpe_explorer.server.session import browser_stored
from bpe_explorer.stepper.evidence_table import places_figure

KEPT_QUIZZES = 20
_words_at = remember(words_at)


@dataclass
class Quizzes:
    """One for each run, so that coming back to a corpus finds its score."""

    by_task: dict[str, Quiz] = field(default_factory=dict)

    def keep(self, name: str, quiz: Quiz) -> None:
        self.by_task.pop(name, None)
        self.by_task = dict([*self.by_task.items(), (name, quiz)][-KEPT_QUIZZES:])


def predict(space: Workspace) -> None:
    run, view = choose_task(space).run, space.view(PracticeView)
    if not run.total:
        notice("This corpus has no merge to predict. Add text, or take an exercise.")
        return
    quizzes, name = browser_stored(Quizzes), digest(run.key)
    quiz = quizzes.by_task.get(name, Quiz())

    def keep(quiz: Quiz) -> None:
        quizzes.keep(name, quiz)
        # An exercise's address leaves the question out, so that a class starts at the first.
        view.question = 0 if view.exercise else quiz.done

    # The address names the question. After a change of task in this tab, its quiz goes on.
    is_same_task = st.session_state.get("last_quiz", name) == name
    st.session_state["last_quiz"] = name
    if is_same_task and (view.question or not view.exercise):
        quiz.done = min(view.question, run.total - 1)
    if view.question != (0 if view.exercise else quiz.done):
        keep(quiz)
        st.rerun()  # the address was written before this page began
    words = _words_at(run, quiz.done)
    if quiz.guess not in words.pairs:
        quiz.guesses.pop(quiz.done, None)

    def moved(move: Move) -> None:
        if move.pair in words.pairs and move.pair:
            quiz.answer(run, move.pair)
        elif move.action == "next" and quiz.done + 1 < run.total:
            quiz.go_on()
        keep(Quiz() if move.action == "restart" else quiz)

    show_board(_board(run, quiz, words, name), moved, "board")


def _board(run: Run, quiz: Quiz, words: Words, name: str) -> Board:
    is_last = quiz.done + 1 == run.total
    board = Board(
        question=f"{name} {quiz.done} {quiz.guess} {len(quiz.guesses)}",
        prompt=f"Which pair is merge {quiz.done + 1:,} of {run.total:,}?",
        words=words.drawn(run.notation),
        gaps="closed" if quiz.guess else "pick",
        buttons=[
            Button("restart", "Start again", is_enabled=bool(quiz.guesses or quiz.done)),
            Button("next", "Next", is_enabled=bool(quiz.guess) and not is_last, is_primary=True),
        ],
        score=f"Score: {quiz.right} of {len(quiz.guesses)}",
    )
    if not quiz.guess:
        board.advice = "Pick the most frequent pair: click the + between its two tokens."
        if not words.is_whole:
            board.advice += " This is a part of the corpus, in which the winner leads too."
    else:
        verdict = mark_prediction(run, quiz.done, quiz.guess)
        if is_last:
            verdict.lines.append(["That was the last merge."])
        board.marked = winner = run.merges[quiz.done][:2]
        board.figures = [
            verdict_figure(verdict, run.notation),
            places_figure(run, winner, quiz.done, title="Where the winner's count comes from"),
        ]
    return board
