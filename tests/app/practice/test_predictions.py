from collections import Counter
from functools import partial
from itertools import pairwise

import pytest

import bpe
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.practice import board
from bpe_explorer.practice.predictions import Quiz, mark_prediction
from bpe_explorer.recording.merging import record_training
from bpe_explorer.tokens.cards import as_text
from tests.support import sample


@pytest.fixture(scope="module")
def sennrich():
    return record_training(EXAMPLES["sennrich"].read(), EXAMPLES["sennrich"].settings)


def test_any_tied_pair_is_a_right_prediction(sennrich):
    notation, words = sennrich.notation, board.words_at(sennrich, 0)
    verdicts = {
        "".join(map(notation.label, pair)): mark_prediction(sennrich, 0, pair)
        for pair in words.pairs
    }
    said = {
        name: " ".join(map(partial(as_text, notation), each.lines))
        for name, each in verdicts.items()
    }
    assert words.is_whole
    assert {name for name in said if verdicts[name].outcome == "right"} == {"es", "st", "t</w>"}
    assert "l + o occurs 7 times. The winner, e + s, occurs 9 times" in said["lo"]
    assert "w + e occurs 8 times" in said["we"]
    assert "ties with e + s" in said["st"]
    assert "ties" not in said["es"]


def test_a_question_is_answered_once(sennrich):
    quiz, first = Quiz(), sennrich.merges[0][:2]
    quiz.go_on()
    quiz.answer(sennrich, first)
    quiz.answer(sennrich, first)
    assert quiz == Quiz(done=0, guesses={0: first}, right=1)
    quiz.go_on()
    quiz.go_on()
    quiz.answer(sennrich, first)
    assert quiz == Quiz(done=1, guesses={0: first, 1: first}, right=1)
    quiz.done = 0  # as a link or the Back button does
    quiz.answer(sennrich, first)
    assert (quiz.guess, quiz.right, len(quiz.guesses)) == (first, 1, 2)


@pytest.mark.parametrize(
    ("name", "split"), [("story.txt", "space"), ("story.txt", "none"), ("japanese.txt", "space")]
)
def test_the_board_of_a_long_corpus_is_small_and_the_winner_leads_on_it(name, split):
    run = record_training(sample(name), bpe.Settings(split=split))
    steps, leads = range(0, run.total, 17), 0
    for done in steps:
        words, winner = board.words_at(run, done), run.merges[done][:2]
        counts = Counter()
        for place in words.places:
            for pair in pairwise(place.tokens):
                counts[pair] += place.frequency
        assert winner in counts
        assert not words.is_whole
        assert sum(len(place.tokens) for place in words.places) <= 70
        seeming = max(counts, key=lambda pair: (counts[pair], pair == winner))
        leads += mark_prediction(run, done, seeming).outcome == "right"
    assert leads >= 0.9 * len(steps)
