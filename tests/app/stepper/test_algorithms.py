import math
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bpe
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.recording.merging import record_training, record_wordpiece
from bpe_explorer.recording.unigram import record_unigram
from bpe_explorer.stepper.blocks import block
from bpe_explorer.stepper.excerpts import excerpt
from tests import naive
from tests.app.stepper.reading import check_against_encoding, story, tokens_on_layout
from tests.support import any_settings, corpora, sample, split_words


def course(name):
    space = Workspace()
    space.use_example(name)
    return space.run()


def labels(run, tokens):
    return " ".join(map(run.notation.label, tokens))


def bars(run, done):
    drawn = block(run, range(done, done + 1))
    return {labels(run, drawn.tables[bar.table].sought): bar.figure for bar in drawn.frames[0].bars}


def test_wordpiece_tells_the_courses_example():
    run = course("hugging-face-wordpiece")
    assert story(run, 0) == {
        "Next": "##g + ##s = ##gs",
        "Score": "5 / (20 × 5) = 1/20: the pair's count, over the counts of ##g and ##s.",
        "Why": "No other pair scores as high.",
        "BPE": "The most frequent pair, ##u + ##g, scores less, as its halves are common: "
        "20 / (36 × 20) = 1/36.",
    }
    assert story(run, 1)["Why"].endswith("and wins because it comes first in the text.")
    assert (bars(run, 2)["hu ##gs"], bars(run, 2)["hu ##g"]) == ("1/15", "2/45")
    assert "The course prints hu + ##g" in story(run, 2)["Note"]
    assert labels(run, run.tokenizer.encode("hug bugs mug bum")) == "hu ##g b ##u ##gs [UNK] [UNK]"


def test_unigram_tells_the_courses_example():
    run = course("hugging-face-unigram")
    assert (bars(run, 0)["hug"], bars(run, 0)["pu"]) == ("+23.51", "+0.00")
    assert story(run, 0)["Loss"].startswith("169.80 = pun 12 × −ln 0.006168 + hug 10 × −ln 0.07143")
    assert "pug 5 × −ln 0.007710" in story(run, 0)["Loss"]
    hug = block(run, range(1)).tables[list(bars(run, 0)).index("hug")]
    assert (labels(run, hug.rows[0].tokens), hug.rows[0].tag) == ("hug h ug", "10 × 2.35")


@pytest.mark.slow
@given(corpora, any_settings())
def test_wordpiece_scores_are_those_of_the_text_on_screen(corpus, chosen):
    run = record_wordpiece(corpus, chosen)
    assert run.tokenizer.model.merges == bpe.train_wordpiece(corpus, chosen).merges
    check_against_encoding(run, corpus)
    layout = excerpt(run, "text").layout
    block(run, range(run.total + 1))
    for done, step in enumerate(run.steps):
        counts = Counter(tokens_on_layout(layout, done))
        assert counts.total() == step.tokens
        for pair in step.scored:
            count = run.evidence(pair[:2], done).count
            assert pair.score == Fraction(count, counts[pair.left] * counts[pair.right])


@pytest.mark.slow
@settings(max_examples=40)
@given(corpora, any_settings(), st.booleans())
def test_unigram_gaps_close_and_reopen_to_each_rounds_cuts(corpus, chosen, simplified):
    run = record_unigram(corpus, chosen, simplified=simplified)
    check_against_encoding(run, corpus)
    layout, text = excerpt(run, "text").layout, "".join(split_words(corpus, run.settings)).encode()
    assert tokens_on_layout(layout, run.total) == run.tokenizer.encode(corpus)
    block(run, range(run.total + 1))
    removed = set()
    for done, pruning in enumerate(run.prunings):
        tokens = tokens_on_layout(layout, done)
        assert run.notation.text_of(tokens) == text
        assert not removed.intersection(tokens)
        assert pruning.in_stretches or len(tokens) == run.steps[done].tokens
        removed.update(pruning.named)
        for token, _, added_loss, changes, words in pruning.candidates:
            assert all(token in each.before and token not in each.after for each in changes)
            if words == len(changes):
                lost = sum(each.frequency * each.lost for each in changes)
                assert math.isclose(lost, added_loss, abs_tol=1e-6)
    assert run.prunings[-1].size == run.tokenizer.vocab_size


@pytest.mark.slow
@pytest.mark.parametrize("base", ["bytes", "chars"])
def test_unigram_shows_a_part_of_a_long_word(base):
    corpus = sample("japanese.txt") * 3
    run = record_unigram(corpus, bpe.Settings(base, "none", max_merges=100))
    shown = tokens_on_layout(excerpt(run, "text").layout, run.total)
    assert shown[:-20] == run.tokenizer.encode(corpus)[: len(shown) - 20]
    for table in block(run, range(run.total + 1)).tables:
        assert all(row.hits and len(row.tokens) < 40 for row in table.rows)


@pytest.mark.slow
@given(corpora, any_settings(), st.data())
def test_training_goes_on_from_a_merge_of_ones_own(corpus, chosen, data):
    chosen = replace(chosen, max_merges=1000)
    merges, states = naive.train(corpus, chosen)
    done = data.draw(st.integers(0, len(merges)))
    if not (counts := naive.count_pairs(states[done])):
        return
    pair = data.draw(st.sampled_from(sorted(counts)))
    run = record_training(corpus, chosen, own_merges={done: pair})
    assert list(run.merges[:done]) == merges[:done]
    assert run.steps[done].leaders[0] == (*pair, counts[pair])
    words, layout = states[done], excerpt(run, "text").layout
    for step, merge in enumerate(run.merges[done:], start=done):
        counts = naive.count_pairs(words)
        assert merge.count == counts[merge[:2]]
        assert merge[:2] == pair if step == done else merge.count == max(counts.values())
        words = [naive.replace_pair(word, merge[:2], merge.id) for word in words]
        assert tokens_on_layout(layout, step + 1) == list(chain.from_iterable(words))
    assert run.tokenizer.encode(corpus) == list(chain.from_iterable(words))
