from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import pairwise

import pytest

from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.practice import board
from bpe_explorer.practice.predictions import Quiz, mark_prediction
from bpe_explorer.recording.merging import record_training
from bpe_explorer.tokens.cards import as_text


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


@pytest.mark.slow
@pytest.mark.parametrize("split", [{}, {"split": "none", "end_of_word": ""}], ids=["own", "none"])
@pytest.mark.parametrize("name", sorted(EXAMPLES.keys() - {"python-manual"}))
def test_whoever_counts_the_pairs_on_the_board_is_right(name, split):
    run = record_training(EXAMPLES[name].read(), replace(EXAMPLES[name].settings, **split))
    for done in [*range(min(run.total, 30)), *range(30, run.total, 23)]:
        words, counts = board.words_at(run, done), Counter()
        for place in words.places:
            for pair in pairwise(map(run.notation.label, place.tokens)):
                counts[pair] += place.frequency
        assert run.merges[done][:2] in words.pairs
        assert run.merges[done][:2] not in [
            each.tokens for each in words.places if not each.is_whole
        ]
        assert words.is_whole or sum(len(place.tokens) for place in words.places) <= 70
        assert not words.drawn(run.notation).layout.cuts  # which would draw one token in two ways
        for pair in words.pairs:
            if counts[tuple(map(run.notation.label, pair))] == max(counts.values()):
                assert mark_prediction(run, done, pair).outcome == "right", done
