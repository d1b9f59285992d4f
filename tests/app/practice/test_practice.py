from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import bpe
from bpe.app.corpus.examples import EXAMPLES
from bpe.app.practice import questions as practice
from bpe.app.practice.exercises import exercise
from bpe.app.practice.homework import check_homework
from bpe.app.practice.worksheet import answer_key, worksheets
from bpe.app.stepper.notation import Lexicon
from bpe.app.stepper.recording import training_walk
from tests import naive
from tests.support import any_settings, corpora, sample

SENNRICH = training_walk(EXAMPLES["sennrich"].read(), EXAMPLES["sennrich"].settings)


def said(verdict, lexicon):
    return verdict.is_right, " ".join(map(lexicon.read_aloud, verdict.lines))


def checked(written, example="sennrich"):
    return said(*check_homework(written, EXAMPLES[example].read(), EXAMPLES[example].settings))


@pytest.mark.parametrize(
    "written",
    [
        "e s\nes t\nest </w>",
        "e+s\r\nes + t\r\n\r\nest+</w>\r\n",
        "('e', 's')\n(\"es\", \"t\")\n(‘est’, ‘</w>’)",
        "[('e', 's'), ('es', 't'), ('est', '</w>')]",
        "[\n  (b'e', b's'),\n  (b'es', b't'),\n  (b'est', b'</w>'),\n]",
        "e s -> es\nes t → est\nest + </w> = est</w>",
        "1. e s\n2) (es, t) -> 'est'\n3 est </w>",
        "Merge 1: e + s (9)\nStep 2: es,t: 9\n- est </w> -> est</w> (count 9)",
        "#version: 0.2\ne s 9\nes t 9\nest </w> 9",
        "e s, es t, est </w>",
        "e+s,es+t,est+</w>",
        "(e,s) (es,t) (est,</w>)",
        "merges = ['e s', 'es t', 'est </w>']",
        '[["e","s"],["es","t"],["est","</w>"]]',
        "Merges:\n(1) `e` and `s`\nRound 2 - est = es + t\nIteration 3: est </w> (9 occurrences)",
        "1. e + s; 2. es + t; 3. est + </w>",
    ],
)
def test_homework_is_read_as_students_write_it(written):
    assert checked(written)[1].startswith("Right: 3 merges")


@pytest.mark.parametrize(
    "last",
    [
        "␣ lowe",
        "(' ', 'lowe')",
        "Ġ + lowe -> Ġlowe",
        "(32, 258) → 259",
        "_ lowe",
        " + lowe",
        "( , lowe)",
        "space + lowe",
        "␣ + lowe = ␣lowe  (32, 258) → 259",
        "259 = (32, 258)",
        "{(32, 258): 259}",
        "merge 4/4: (32, 258) -> 259 (b' lowe') had 2 occurrences",
    ],
)
def test_a_space_may_be_written_in_many_ways(last):
    assert checked(f"l o\nlo w\nlow e\n{last}", "turtle") == (
        True,
        "Right: 4 merges checked, and no mistake.",
    )


@settings(max_examples=300)
@given(corpora | st.text("a1+,'(=:.- ", max_size=30), any_settings())
def test_the_apps_own_list_is_right(corpus, chosen):
    tokenizer = bpe.train(corpus, chosen)
    assume(tokenizer.merges)
    label = Lexicon(tokenizer).label
    written = "\n".join(
        f"{label(m.left)} + {label(m.right)} = {label(m.id)}" for m in tokenizer.merges
    )
    assert check_homework(written, corpus, chosen)[0].is_right


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("e s\nl o", "Step 2 goes wrong. l + o occurs 7 times, but es + t occurs 9 times."),
        ("es t", "Step 1 goes wrong. es is not a token at this step."),
        ("e s\ns t", "Step 2 goes wrong. s + t does not occur at this step"),
        ("e s -> se", "Step 1 goes wrong. The pair is right, but e + s makes es."),
        ("e s -> es (99)", "Step 1 goes wrong. The pair is right, but e + s occurs 9 times."),
        ("e s\nes t\nest _", "Step 3 goes wrong. _ is not a token at this step (the settings have"),
        ("s t\ne st", "Step 1 goes wrong. s + t does tie with e + s at 9"),
    ],
)
def test_the_first_wrong_step_is_explained(written, reason):
    is_right, text = checked(written)
    assert not is_right
    assert text.startswith(reason)


def test_a_list_that_is_right_under_another_rule_is_told_which():
    cs336 = EXAMPLES["cs336"]
    result = check_homework("s t\ne st\no w", cs336.read(), replace(cs336.settings, ties="first"))
    is_right, text = said(*result)
    assert is_right
    assert text.startswith("Your list is right under another tie rule: “Greatest bytes”.")


def test_a_list_may_not_run_past_the_end_or_hold_prose():
    assert (
        "Step 5 goes wrong. Training is over"
        in checked("l o\nlo w\nlow e\n␣ lowe\ns t", "turtle")[1]
    )
    with pytest.raises(bpe.InputError, match="Line 2"):
        checked("e s\nand then I gave up")
    with pytest.raises(bpe.InputError, match="could not be read"):
        checked("((e, s))")


def test_any_tied_pair_is_a_right_prediction():
    counts = practice.board(SENNRICH, EXAMPLES["sennrich"].read(), 0).counts
    verdicts = {
        "".join(map(SENNRICH.lexicon.label, pair)): said(
            practice.mark_prediction(SENNRICH, 0, pair, count), SENNRICH.lexicon
        )
        for pair, count in counts.items()
    }
    assert {name for name, (is_right, _) in verdicts.items() if is_right} == {"es", "st", "t</w>"}
    assert "l + o occurs 7 times. The winner, e + s, occurs 9 times" in verdicts["lo"][1]


@pytest.mark.parametrize("split", ["space", "none"])
def test_the_board_of_a_long_corpus_offers_the_winner_with_whole_counts(split):
    story = sample("story.txt")
    walk = training_walk(story, bpe.Settings(split=split))
    for done in (0, 100, len(walk.merges) - 1):
        merge = walk.merges[done]
        assert practice.board(walk, story, done).counts[merge[:2]] == merge.count


@pytest.mark.parametrize(
    ("answer", "reply"),
    [
        ("low est</w>", "Right"),
        ("['low', 'est</w>']", "Right"),
        ("low|est</w>", "Right"),
        ("low est", "do not spell the word"),
        ("lowe st</w>", "lowe is not a token"),
        ("lo w est</w>", "rules fire in the order of the list"),
    ],
)
def test_an_encoding_by_hand_is_marked(answer, reply):
    verdict = practice.mark_encoding("lowest", answer, SENNRICH.tokenizer, SENNRICH.lexicon)
    is_right, text = said(verdict, SENNRICH.lexicon)
    assert reply in text
    assert is_right == (reply == "Right")


@pytest.mark.parametrize("name", ["turtle", "sennrich", "story", "code", "emoji", "japanese"])
def test_the_word_to_encode_is_new_and_short_and_rules_fire_on_it(name):
    corpus = EXAMPLES[name].read()
    tokenizer = bpe.train(corpus, EXAMPLES[name].settings).first(12)
    word = practice.new_word(corpus, tokenizer)
    assert word not in corpus.split()
    assert len(tokenizer.encode(word)) < len(tokenizer.first(0).encode(word)) <= 12


def test_exercises_differ_and_have_no_ties():
    tasks = [exercise(str(seed)) for seed in range(40)]
    assert len({task.corpus for task in tasks}) == 40
    for task in tasks:
        assert task.new_word not in task.counts
        for words in naive.train(task.corpus.text, task.walk.tokenizer.settings)[1][:-1]:
            first, second = naive.count_pairs(words).most_common(2)
            assert first[1] > second[1]


def test_a_seed_gives_the_same_sheet_and_only_the_key_has_answers():
    sheet, key = worksheets(range(7, 9)), answer_key(range(7, 9))
    walk = exercise("7").walk
    first_pair = " + ".join(map(walk.lexicon.label, walk.merges[0][:2]))
    assert sheet == worksheets(range(7, 9))
    assert sheet.count("<section>") == sheet.count("In a tie, take") == 2
    assert first_pair in key
    assert " + " not in sheet.partition("<main>")[2]
