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
from bpe_explorer.stepper.parts import with_parts
from bpe_explorer.tokens.cards import cards_of

KEPT_QUIZZES = 20


@dataclass
class Quizzes:
    """One for each run, so that coming back to a corpus finds its score."""

    by_task: dict[str, Quiz] = field(default_factory=dict)

    def keep(self, name: str, quiz: Quiz) -> None:
        self.by_task.pop(name, None)
        self.by_task = dict([*self.by_task.items(), (name, quiz)][-KEPT_QUIZZES:])


def predict(space: Workspace) -> None:
    run = choose_task(space).run
    if not run.total:
        notice("This corpus has no merge to predict. Add text, or take an exercise.")
        return
    quizzes, name = browser_stored(Quizzes), digest(run.key)
    quiz = quizzes.by_task.get(name, Quiz())
    # A link names its question. After a change of task in this tab, the earlier quiz goes on.
    if st.session_state.get("last_quiz", name) != name:
        space.view(PracticeView).question = quiz.done
    st.session_state["last_quiz"] = name
    quiz.done = min(space.view(PracticeView).question, run.total - 1)
    words = _words_at(run, quiz.done)
    if quiz.guess not in words.pairs:
        quiz.guesses.pop(quiz.done, None)

    def moved(move: Move) -> None:
        if move.pair in words.pairs and move.pair:
            quiz.answer(run, move.pair)
        elif move.action == "next" and quiz.done + 1 < run.total:
            quiz.go_on()
        quizzes.keep(name, Quiz() if move.action == "restart" else quiz)
        space.view(PracticeView).question = quizzes.by_task[name].done

    show_board(_board(run, quiz, words, name), moved, "board")


@remember
def _words_at(run: Run, done: int) -> Words:
    return words_at(run, done)


def _board(run: Run, quiz: Quiz, words: Words, name: str) -> Board:
    sheet, is_last = words.sheet(run.notation), quiz.done + 1 == run.total
    board = Board(
        question=f"{name} {quiz.done} {quiz.guess} {len(quiz.guesses)}",
        prompt=f"Which pair is merge {quiz.done + 1:,} of {run.total:,}?",
        sheet=sheet,
        cards=cards_of(run.notation, set(sheet.symbols)),
        gaps="closed" if quiz.guess else "pick",
        buttons=[
            Button("restart", "Start again", is_enabled=bool(quiz.guesses)),
            Button("next", "Next", is_enabled=bool(quiz.guess) and not is_last, is_primary=True),
        ],
        score=f"Score: {quiz.right} of {len(quiz.guesses)}",
        advice=""
        if quiz.guess
        else "Pick the most frequent pair: click the + between its two tokens.",
    )
    if not (words.is_whole or quiz.guess):
        board.advice += " This is a part of the corpus, and the winner is in it."
    if quiz.guess:
        verdict = mark_prediction(run, quiz.done, quiz.guess)
        if is_last:
            verdict.lines.append(["That was the last merge."])
        verdict.lines[:] = [with_parts(run, line) for line in verdict.lines]
        board.marked = winner = run.merges[quiz.done][:2]
        board.figures = [
            verdict_figure(verdict, run.notation),
            places_figure(run, winner, quiz.done, title="Where the winner's count comes from"),
        ]
    return board
