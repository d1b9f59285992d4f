"""The numbers and claims in a step's words, on corpora small enough to count by eye."""

import math
from fractions import Fraction

import pytest

import bpe
from bpe.notation import Notation
from bpe_explorer.recording.merging import record_encoding, record_training, record_wordpiece
from bpe_explorer.recording.unigram import record_unigram
from bpe_explorer.stepper.narration import against_greedy, listed_line, score_text
from bpe_explorer.tokens.cards import as_text
from tests.app.stepper.reading import reason, story

WORDS = bpe.Settings("chars", "words", min_count=1)
FALLING = "ab " * 5 + "cd " * 4 + "ef " * 3 + "gh " * 2


@pytest.mark.parametrize(
    ("others", "rest"),
    [(3, ""), (4, " and 1 more"), (7, " and 4 more"), (9, " and at least 5 more")],
)
def test_a_tie_is_counted_as_far_as_it_is_known(others, rest):
    run = record_training("abcdefghijk"[: others + 2], WORDS)
    assert story(run, 0)["Why"].startswith(f"It is tied with b + c, c + d, d + e{rest}, and")


def test_a_clear_winner_is_set_against_the_second():
    run = record_training(FALLING, WORDS)
    assert story(run, 0) == {
        "Next": "a + b = ab",
        "Count": "The pair occurs 5 times, in the word ab.",
        "Why": "No other pair occurs as often. The next is c + d, with 4.",
    }
    assert story(run, 3)["Why"] == "No other pair occurs as often."
    assert story(run, 4) == {
        "Result": "4 merges shortened the corpus from 28 tokens to 14.",
        "Cost": "In exchange, the vocabulary grew from 8 to 12 tokens.",
    }


@pytest.mark.parametrize(
    ("corpus", "count"),
    [
        ("ab abc abd abe abf", "5 times: once each in ab, abc, abd, abe, abf."),
        ("ab abc abd abe abf abg", "6 times: once each in ab, abc, abd, abe, and twice elsewhere."),
        (" ".join("cdefghijklmnopqrst") + " ab xab", "twice: once each in ab, xab."),
        ("abcdefghijklmnopqrstuvwxyz0123456789ab", "twice, in 1 long word."),
    ],
)
def test_a_count_is_the_sum_over_its_words(corpus, count):
    assert story(record_training(corpus, WORDS), 0)["Count"] == f"The pair occurs {count}"


def test_one_sentence_says_what_happened_and_why():
    run = record_training("low lower lowest slower", bpe.Settings())
    assert reason(run, 0) == (
        "Each byte starts as a token. l + o is one of the most frequent pairs "
        "and comes first in the text, so it is merged first."
    )
    assert reason(run, 2) == "lo + w was the most frequent pair, so it became low. Next is low + e."
    assert "became ␣lowe. Training stops because no pair occurs twice" in reason(run, 4)


def test_an_overlap_is_told_only_where_there_is_one():
    assert "Overlap" not in story(record_training("aa aa", WORDS), 0)
    run = record_training("bc " * 9 + "aaa aaa", WORDS)
    assert story(run, 1)["Overlap"].startswith("Only 2 of the 4 are merged")


def with_own(corpus, chosen, own_merges):
    run = record_training(corpus, chosen, own_merges=own_merges)
    run.greedy_tokens = [step.tokens for step in record_training(corpus, chosen).steps]
    return run


def test_ones_own_merge_is_set_against_greedy():
    run = with_own(FALLING, WORDS, {1: (6, 7)})
    assert story(run, 1)["Why"] == "You chose it. The top pair is c + d, with 4."
    assert "Greedy" not in story(run, 1)
    assert [story(run, done)["Greedy"] for done in (2, 3, 4)] == [
        "After 2 merges you have 21 tokens, 2 more than greedy BPE.",
        "After 3 merges you have 17 tokens, 1 more than greedy BPE.",
        "After 4 merges you have 14 tokens, as many as greedy BPE.",
    ]
    listed = [as_text(run.notation, listed_line(run, done)) for done in (0, 1)]
    assert listed == ["ab", "gh (yours)"]
    assert reason(run, 2).startswith("g + h was your choice, so it became gh.")


def test_ones_own_merges_can_outlast_greedy():
    run = with_own("xy ab ab", bpe.Settings("chars", "words"), {0: (2, 3)})
    assert against_greedy(run, 2) == (
        "After 2 merges you have 3 tokens, 1 fewer than greedy BPE, which stops after 1."
    )


def test_encoding_names_each_rule_by_its_place_in_the_list():
    tokenizer = bpe.train(FALLING, WORDS)
    run = record_encoding("efcdab", tokenizer, Notation(tokenizer))
    assert story(run, 0)["Why"].startswith("It was learned as merge 1, before c + d (merge 2).")
    assert story(run, 2)["Why"] == "It was learned as merge 3, and no other pair here has a rule."


@pytest.mark.parametrize(("most", "advice"), [(5, "needs repeats"), (0, "Ask for more merges")])
def test_a_run_without_a_merge_says_what_to_change(most, advice):
    assert advice in story(record_training("ab", bpe.Settings(max_merges=most)), 0)["Result"]


def test_wordpiece_ends_with_what_longest_match_gives():
    assert story(record_wordpiece("ab ab", WORDS), 1)["Note"] == (
        "WordPiece now forgets its merges, and encodes by longest match: that also gives 2."
    )


def test_a_word_that_holds_a_pair_twice_is_one_word():
    assert record_training("ab abxab yabzab", WORDS).evidence((0, 1), 0).words == 3


def test_the_overlap_is_that_of_the_winner():
    assert story(record_training("aaaaa bc", WORDS), 0)["Overlap"].startswith("Only 2 of the 4")


def test_wordpiece_is_set_against_bpe_only_where_they_differ():
    assert "BPE" not in story(record_wordpiece("ab ab", WORDS), 0)


def test_a_score_is_rounded_only_where_it_is_hard_to_read():
    scores = [
        Fraction(1, 500),
        Fraction(2, 99),
        Fraction(3, 100),
        Fraction(2, 101),
        Fraction(3, 601),
    ]
    assert list(map(score_text, scores)) == ["1/500", "2/99", "≈ 1/33.3", "≈ 1/50.5", "≈ 1/200"]


def test_unigram_ends_with_the_loss_of_the_model_that_it_leaves():
    run = record_unigram("abc abc abd", bpe.Settings("chars", "words", min_count=1, max_merges=0))
    loss = -sum(count * math.log(count / 9) for count in (3, 3, 2, 1))  # of single letters
    assert story(run, run.total)["Loss"].startswith(f"{loss:.2f} = ")
