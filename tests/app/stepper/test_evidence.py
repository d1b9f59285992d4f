from collections import Counter
from itertools import chain

import pytest
from hypothesis import given

import bpe
from bpe_explorer.recording.evidence import CONTEXT, LONGEST_WORD, PLACES
from bpe_explorer.recording.merging import record_training
from bpe_explorer.stepper.evidence_table import evidence_table
from tests import naive
from tests.app.stepper.reading import example_run
from tests.support import any_settings, corpora, sample


def holds(word, stretch):
    return any(tuple(word[at : at + len(stretch)]) == stretch for at in range(len(word)))


def check_every_step(corpus, chosen):
    run, (merges, states) = record_training(corpus, chosen), naive.train(corpus, chosen)
    for done, words in enumerate(states):
        counts, frequencies = naive.count_pairs(words), Counter(map(tuple, words))
        sought = dict(counts.most_common(9))
        if done:
            sought[merges[done - 1][2],] = list(chain(*words)).count(merges[done - 1][2])
            sought[merges[done - 1][:2]] = 0
        for tokens, count in sought.items():
            evidence = run.evidence(tokens, done)
            holders = {word: n for word, n in frequencies.most_common() if holds(word, tokens)}
            assert (evidence.count, evidence.words) == (count, len(holders))
            assert evidence.rest > 0 if evidence.rest else evidence.rest == 0
            assert len(evidence.places) == PLACES or not evidence.rest
            for place in evidence.places:
                assert place.hits
                assert any(
                    holds(word, place.tokens) and n == place.frequency
                    for word, n in holders.items()
                )
            if all(place.is_whole for place in evidence.places):
                shown = [(place.tokens, place.frequency) for place in evidence.places]
                assert shown == list(holders.items())[:PLACES]


@pytest.mark.slow
@given(corpora, any_settings())
def test_evidence_adds_up_to_a_naive_count(corpus, chosen):
    check_every_step(corpus, chosen)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("corpus", "split"),
    [
        (sample("japanese.txt")[:300], "space"),
        (sample("story.txt")[:900], "none"),
        (sample("story.txt")[:900], "gpt2"),
        ("a" * 700 + " " + "ab" * 200, "space"),
    ],
    ids=["japanese", "unsplit", "words", "overlaps"],
)
def test_passages_of_long_words_count_each_occurrence_once(corpus, split):
    check_every_step(corpus, bpe.Settings(split=split, max_merges=25))


def test_a_tally_reads_as_a_sum():
    corpus = "banana " * 5 + " ".join(f"an{letter}" for letter in "cdefghij")
    run = record_training(corpus, bpe.Settings(split="words"))
    drawn = evidence_table(run.evidence((97, 110), 0), run.notation)
    assert [row.tag for row in drawn.rows] == ["2 × 5"] + ["× 1"] * 6
    assert (drawn.rest, drawn.summary) == (("2 other words", "+ 2"), "18 times")


def test_a_right_to_left_word_is_drawn_from_its_end():
    run = record_training("سلام سلام", bpe.Settings("chars", "words"))
    [row] = evidence_table(run.evidence(run.merges[0][:2], 0), run.notation).rows
    assert [index for index, _ in row.order] == [3, 2, 1, 0]
    turtle = example_run("turtle")
    assert not evidence_table(turtle.evidence((108, 111), 0), turtle.notation).rows[0].order


def evidence_in(word, pair=(97, 98)):
    return record_training(word, bpe.Settings(split="none", max_merges=1)).evidence(pair, 0)


@pytest.mark.parametrize("apart", range(12))
def test_an_occurrence_at_the_edge_of_a_passage_is_shown_once(apart):
    evidence = evidence_in(f"ab{'.' * apart}ab{'.' * LONGEST_WORD}")
    assert [place.share for place in evidence.places] == ([2] if apart <= CONTEXT - 2 else [1, 1])


def test_a_passage_does_not_reach_back_into_the_one_before():
    evidence = evidence_in("a" * (LONGEST_WORD + 1), (97, 97))
    assert [place.share for place in evidence.places] == [5, 5, 5, 5, 5, 5, 2]


@pytest.mark.parametrize("size", [LONGEST_WORD, LONGEST_WORD + 1])
def test_a_word_is_shown_whole_up_to_the_longest(size):
    [place] = evidence_in("ab".ljust(size, ".")).places
    assert len(place.tokens) == (size if size == LONGEST_WORD else 2 + CONTEXT)
