"""The parts of the Practice page."""

import dataclasses
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.view.state import Workspace
from bpe.app.practice import questions as practice
from bpe.app.practice.exercises import exercise
from bpe.app.practice.homework import check_homework
from bpe.app.practice.questions import Board, Verdict
from bpe.app.practice.worksheet import answer_key, worksheets
from bpe.app.server import limits
from bpe.app.server.bundles import Bundle
from bpe.app.server.cache import digest, remember
from bpe.app.server.components import mount
from bpe.app.server.files import download
from bpe.app.server.messages import notice
from bpe.app.server.turns import big_jobs_alone
from bpe.app.server.widgets import showing_field
from bpe.app.stepper import figures
from bpe.app.stepper.bundles import FIGURE_FILES
from bpe.app.stepper.narration import pair_line
from bpe.app.stepper.view import show_figures
from bpe.app.stepper.walk import Run
from bpe.app.stepper.wording import counted
from bpe.errors import InputError
from bpe.settings import Settings

CORPUS, GENERATED = "The corpus above", "A generated exercise"
BOARD = Bundle("board", (*FIGURE_FILES, "practice/web/board.html", "practice/web/board.js"))
LISTED_RULES = 12
LONGEST_WORD = 40


@dataclass
class Progress:
    """A visitor's place in the drills. The score runs on from one exercise to the next."""

    source: str = CORPUS
    seed: str = field(default_factory=lambda: secrets.token_hex(4))
    run_key: str = ""
    done: int = 0
    verdict: Verdict | None = None
    right: int = 0
    asked: int = 0


def _task(space: Workspace, key: str) -> tuple[Progress, Run, Corpus, str | None]:
    """A choice of what to practise on. Gives its run, its corpus and an exercise's new word."""
    progress: Progress = st.session_state.setdefault("practice", Progress())
    with st.container(horizontal=True, gap="xsmall"):
        st.segmented_control(
            "Practise on",
            [CORPUS, GENERATED],
            required=True,
            label_visibility="collapsed",
            **showing_field(progress, "source", key),
        )
        if progress.source == GENERATED and st.button("Another exercise"):
            progress.seed = secrets.token_hex(4)
    if progress.source == CORPUS:
        return progress, space.greedy_run(), space.scene.corpus, None
    generated = exercise(progress.seed)
    return (
        progress,
        dataclasses.replace(generated.walk, key=progress.seed),
        generated.corpus,
        generated.new_word,
    )


@remember
def _board(run: Run, corpus: Corpus, done: int) -> Board:
    with big_jobs_alone(corpus.size):
        return practice.board(run.walk, corpus.text, done)


def predict(space: Workspace) -> None:
    progress, run, corpus, _ = _task(space, "predict_source")
    walk, total = run.walk, len(run.walk.merges)
    if not total:
        notice("This corpus has no merge to predict. Add text, or take a generated exercise.")
        return
    if progress.run_key != run.key:
        progress.run_key, progress.done, progress.verdict = run.key, 0, None
    board = _board(run, corpus, progress.done)
    question = f"{digest(run.key)} {progress.done} {progress.asked}"

    def mark(guess: dict[str, Any]) -> None:
        pair = (guess["pair"][0], guess["pair"][1])
        if guess["question"] == question and pair in board.counts:  # not a second click
            progress.verdict = practice.mark_prediction(
                walk, progress.done, pair, board.counts[pair]
            )
            progress.right += progress.verdict.is_right
            progress.asked += 1
            progress.done += 1

    is_open = progress.done < total
    prompt = f"Which pair is merge {progress.done + 1:,} of {total:,}? Click its +."
    if not is_open:
        prompt = f"Training is over after {counted(total, 'merge')}."
    verdict = practice.verdict_figure(progress.verdict, walk.lexicon) if progress.verdict else None
    payload = {
        "question": question,
        "prompt": f"{prompt} Score: {progress.right} of {progress.asked}",
        "board": board.picture | {"isOpen": is_open},
        "verdict": verdict,
    }
    show_board(payload, mark)
    st.button(
        "Start again",
        on_click=vars(progress).update,
        kwargs={"run_key": "", "right": 0, "asked": 0},
    )


@remember
def _new_word(run: Run, corpus: Corpus) -> str:
    return practice.new_word(corpus.text, run.walk.tokenizer.first(LISTED_RULES))


def encode_by_hand(space: Workspace) -> None:
    _, run, corpus, suggestion = _task(space, "by_hand_source")
    tokenizer, lexicon = run.walk.tokenizer.first(LISTED_RULES), run.walk.lexicon
    if not tokenizer.merges:
        notice("This corpus has no merges to apply. Add text, or take a generated exercise.")
        return
    rules = [[*pair_line(merge.left, merge.right), " → ", merge.id] for merge in tokenizer.merges]
    show_figures(figures.explained("rules", rules, lexicon, title="The merge list"), key="rules")
    with st.form(f"by_hand {digest(run.key)}", border=False, width=640):
        word = st.text_input("Word to encode", suggestion or _new_word(run, corpus))
        marker = ", and end the word with its marker" if lexicon.marker else ""
        answer = st.text_input(f"Its tokens, with spaces between them{marker}")
        st.form_submit_button("Check", type="primary")
    if len(word) > LONGEST_WORD or len(answer) > 20 * LONGEST_WORD:
        notice(f"Keep to one word of up to {LONGEST_WORD} characters.")
    elif not tokenizer.encode(word):
        notice("Type a word to encode.")
    elif answer.strip():
        verdict = practice.mark_encoding(word, answer, tokenizer, lexicon)
        show_figures(practice.verdict_figure(verdict, lexicon), key="by_hand_verdict")


def homework(space: Workspace) -> None:
    st.caption("Set the corpus and the settings above to those of your assignment first.")
    with st.container(width=640):
        written = st.text_area(
            "Your merges, in order. Write ␣ for a space, or use quotes.",
            height=150,
            placeholder="1. l o\n2. lo + w\n3. ('low', 'e')\n4. ␣ lowe -> ␣lowe",
            key="homework_list",
            persist_state="session",
        )
        st.button("Check", type="primary")  # leaving the box commits its text
    if written.strip():
        try:
            limits.check_trial_text(written)
            show_figures(_checked(written, space.scene.corpus, space.scene.settings), key="checked")
        except InputError as error:
            notice(str(error))


@remember
def _checked(written: str, corpus: Corpus, settings: Settings) -> figures.Figure:
    with big_jobs_alone(corpus.size):
        return practice.verdict_figure(*check_homework(written, corpus.text, settings))


def worksheet(_: Workspace) -> None:
    st.markdown(
        "Each sheet has two exercises on small corpora, and prints on one page. "
        "Its seed stands in its title, and the same seed always gives the same sheet."
    )
    # A form, since a download that is clicked while a number is being committed gets the old one.
    row = st.form("sheets", border=False).container(horizontal=True, vertical_alignment="bottom")
    kept: dict[str, Any] = {"width": 180, "persist_state": "session"}
    first = row.number_input("First seed", 0, 999_999, 1, key="first_seed", **kept)
    students = row.number_input("Sheets, each different", 1, 200, 1, key="sheet_count", **kept)
    row.form_submit_button("Make sheets")
    seeds = range(first, first + students)
    which = f"{first}" if students == 1 else f"{first}-{seeds[-1]}"
    with st.container(horizontal=True):
        sheets, key = f"bpe-worksheet-{which}.html", f"bpe-answer-key-{which}.html"
        download(sheets, lambda: worksheets(seeds), f"Worksheet {which}", type="primary")
        download(key, lambda: answer_key(seeds), f"Answer key {which}")
    st.caption("Open a file in your browser, and print it from there.")


def show_board(payload: dict[str, Any], on_guess: Callable[[dict[str, Any]], None]) -> None:
    def guessed() -> None:
        if guess := st.session_state["board"].get("guess"):
            on_guess(guess)

    mount(BOARD, payload, "board", on_guess_change=guessed)
