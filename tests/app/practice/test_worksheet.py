import re

import pytest

from bpe import textbook
from bpe_explorer.practice.exercises import exercise
from bpe_explorer.practice.worksheet import preview, worksheets


def test_exercises_differ_and_have_no_ties():
    tasks = [exercise(str(seed)) for seed in range(40)]
    assert len({task.corpus for task in tasks}) == len({task.run.key for task in tasks}) == 40
    for task in tasks:
        assert task.new_word not in task.counts
        corpus = [list(word.encode()) for word in task.corpus.text.split()]
        for token in range(256, 260):
            (winner, first), (_, second) = textbook.count_pairs(corpus).most_common(2)
            assert first > second
            corpus = [textbook.replace_pair(word, winner, token) for word in corpus]


def rows_of(html):
    return [re.split("<t[hd]>", row)[1:] for row in re.findall("<tr>(.*?)</tr>", html)]


@pytest.mark.parametrize("seed", range(8))
def test_the_key_is_what_the_textbook_makes_of_the_printed_sheet(seed):
    sheet, key = (
        worksheets(range(seed, seed + 1), is_key).split("<h2>")[1:] for is_key in (False, True)
    )
    for marker, question, answer in zip(("", "_"), sheet, key, strict=True):
        assert ("the marker" in question) == bool(marker)
        table = zip(*(row[1:] for row in rows_of(question)[:2]), strict=True)
        words = [word + marker for word, count in table for _ in range(int(count))]
        merges = textbook.train(words, max_merges=4)

        def spell(*tokens, merges=merges):
            return [textbook.decode([token], merges) for token in tokens]

        corpus = [list(word.encode()) for word in words]
        for row, (pair, token) in zip(rows_of(answer)[3:], merges.items(), strict=True):
            total, *shares = map(int, re.findall(r"\d+", row[2]))
            assert [row[0], row[1], row[3]] == [
                str(token - 255),
                " + ".join(spell(*pair)),
                *spell(token),
            ]
            assert total == sum(shares) == textbook.count_pairs(corpus)[pair]
            corpus = [textbook.replace_pair(word, pair, token) for word in corpus]
        word = re.search(r"Encode <code>(\w+)", question)[1]
        assert f"<b>{' '.join(spell(*textbook.encode(word + marker, merges)))}</b>" in answer


def test_a_seed_gives_the_same_sheet_and_only_the_key_has_answers():
    sheet = worksheets(range(7, 9))
    assert sheet == worksheets(range(7, 9))
    assert sheet.count("<section") == sheet.count("In a tie, take") == 2
    assert " + " not in sheet.partition("<main>")[2]


def test_the_preview_is_the_sheet():
    assert rows_of(preview(7, with_answers=False)) == rows_of(worksheets(range(7, 8)))
    assert rows_of(preview(7, with_answers=True)) == rows_of(worksheets(range(7, 8), True))


def test_the_sheet_and_its_key_say_which_they_are():
    sheet, key = worksheets(range(7, 8)), worksheets(range(7, 8), True)
    assert "<h1>BPE worksheet 7</h1><p>Name: " in sheet
    assert "<h1>BPE answer key 7</h1><div><h2>Exercise 1</h2>" in key
    assert re.findall(r"<h(\d)>", preview(7, with_answers=False)) == ["2", "3", "3"]
