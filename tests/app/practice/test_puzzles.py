from dataclasses import replace

import pytest

import bpe
from bpe_explorer.practice.puzzles import PUZZLES, Puzzle, mark_puzzle, search
from bpe_explorer.tokens.wording import TIE_NAMES


@pytest.mark.parametrize("name", PUZZLES)
def test_greedy_is_beaten_by_the_merges_that_search_finds(name):
    puzzle = PUZZLES[name]
    best, greedy = search(puzzle), puzzle.run()
    run = puzzle.run(best.picks)
    assert len(run.tokenizer.encode(puzzle.text)) == best.tokens < greedy.steps[-1].tokens
    assert puzzle.possible(best.picks) == list(best.picks)
    assert [mark_puzzle(puzzle, each).outcome for each in (run, greedy)] == ["right", "wrong"]
    for rule in TIE_NAMES if name != "Ties" else ():
        tokenizer = bpe.train(puzzle.text, replace(puzzle.settings, ties=rule))
        assert len(tokenizer.encode(puzzle.text)) > best.tokens


def test_the_published_example_has_its_published_result():
    puzzle = PUZZLES["Ties"]
    assert (puzzle.text, puzzle.run().steps[-1].tokens, search(puzzle).tokens) == ("abaabbaa", 5, 4)


def test_stored_picks_that_cannot_be_made_are_dropped():
    puzzle = PUZZLES["Ties"]
    assert puzzle.possible([(1, 0), (9, 9)]) == [(1, 0)]
    assert puzzle.possible([(-2, 0), (0, 1)]) == []
    assert len(puzzle.possible([(1, 0), (2, 0), (0, 3)])) == 2


def test_only_the_best_is_called_the_best_and_any_win_over_greedy_is_right():
    puzzle = Puzzle("aaaaa xyxyxy uv uv uv uv", 1, "")
    said = [mark_puzzle(puzzle, puzzle.run([pair])) for pair in [(0, 0), (3, 4), (1, 2)]]
    assert [each.outcome for each in said] == ["wrong", "right", "right"]
    assert [each.lines[1][0] for each in said[1:]] == [
        "You beat greedy. An even better list leaves 15: can you find it?",
        "This is the best of all 4 lists, and it beats greedy. ",
    ]
