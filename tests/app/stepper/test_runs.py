from collections import Counter
from itertools import chain

import pytest
from hypothesis import given, settings
from msgspec import json

import bpe
from bpe.formats import opening
from bpe.notation import Notation
from bpe.text.split import words_in_pieces
from bpe_explorer.charts.lines import spread
from bpe_explorer.compare.by_merges import counts_by_merges
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.recording.merging import record_encoding, record_training
from bpe_explorer.recording.recorder import word_stats_of
from bpe_explorer.server import limits
from bpe_explorer.stepper.blocks import Block
from bpe_explorer.stepper.excerpts import excerpt
from bpe_explorer.stepper.offline import offline_steps
from bpe_explorer.stepper.outline import best_view
from bpe_explorer.stepper.reason import coming
from bpe_explorer.stepper.trace import Listing, Wanted, stops, trace
from bpe_explorer.tokens.cards import tokens_in
from tests import naive
from tests.app.stepper.reading import check_against_encoding, example_run, story, tokens_on_layout
from tests.support import TURTLE, WORKED, any_settings, corpora, sample, split_words


@pytest.mark.parametrize("worked", WORKED, ids=lambda worked: worked["name"])
def test_the_apps_examples_are_the_worked_ones(worked):
    example = EXAMPLES[worked["name"]]
    assert example.read() == worked["corpus"]
    assert example.settings == bpe.Settings(**worked["settings"])


@pytest.mark.slow
@settings(max_examples=300)
@given(corpora, any_settings())
def test_every_step_of_training_is_right(corpus, chosen):
    run = record_training(corpus, chosen)
    merges, states = naive.train(corpus, chosen)
    assert list(run.merges) == merges
    assert run.round_trip == (run.tokenizer.decode(run.tokenizer.encode(corpus)) == corpus)
    layout = excerpt(run, "text").layout
    for done, (step, words) in enumerate(zip(run.steps, states, strict=True)):
        counts = naive.count_pairs(words)
        assert tokens_on_layout(layout, done) == list(chain.from_iterable(words))
        assert step.tokens == sum(map(len, words))
        assert (
            [counts[left, right] for left, right, _ in step.leaders]
            == [count for *_, count in step.leaders]
            == sorted(counts.values(), reverse=True)[:9]
        )


@given(corpora, corpora, any_settings())
def test_every_step_of_encoding_is_right(corpus, text, chosen):
    tokenizer = bpe.train(corpus, chosen)
    run = record_encoding(text, tokenizer, Notation(tokenizer))
    ids = tokenizer.encode(text)
    assert tokens_on_layout(excerpt(run, "text").layout, len(run.merges)) == ids
    assert (run.steps[-1].tokens, run.unknown) == (len(ids), ids.count(-1))
    assert [step.leaders[0][:2] for step in run.steps[:-1]] == [m[:2] for m in run.merges]
    encodings = [tokenizer.first(done).encode(text) for done in range(len(tokenizer.merges) + 1)]
    assert [counts[:2] for counts in counts_by_merges(tokenizer, text)] == [
        (len(each), len(set(each))) for each in encodings
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "corpus", ["a" * 20_000, "🐢é" * 3000, sample("story.txt")[:4000] * 2], ids=len
)
def test_a_window_that_cuts_a_token_still_names_it(corpus):
    run = record_training(corpus, bpe.Settings(split="none", max_merges=5000))
    for step in spread(len(run.merges), 8):
        shown = tokens_on_layout(excerpt(run, "text").layout, step)
        assert shown == run.tokenizer.first(step).encode(corpus)[: len(shown)]
    assert "On screen" in excerpt(run, "text").layout.note


def test_the_step_in_plain_words():
    assert story(example_run("turtle"), 0)["Next"] == "l + o = lo"
    sennrich = story(example_run("sennrich"), 0)
    assert sennrich["Count"] == "The pair occurs 9 times: 6 times in newest, 3 times in widest."
    assert sennrich["Why"] == (
        "It is tied with s + t, t + </w>, and wins because it comes first in the text."
    )
    assert story(record_training("aaaaa", bpe.Settings()), 0)["Overlap"].startswith(
        "Only 2 of the 4"
    )


@pytest.mark.parametrize(
    ("corpus", "chosen", "reason"),
    [
        (TURTLE, {}, "no pair occurs twice"),
        (TURTLE, {"max_merges": 2}, "the 2 merges asked for"),
        ("ab ab", {"split": "words"}, "no pair is left"),
        ("a", {}, "no pair is left"),
    ],
)
def test_the_end_says_why_training_stopped(corpus, chosen, reason):
    run = record_training(corpus, bpe.Settings(**chosen))
    assert reason in coming(run, run.total)[0]


@pytest.mark.slow
def test_training_stops_before_the_tokens_spell_too_much():
    half = "".join(map(chr, range(0x4E00, 0x4E00 + 4000)))
    chosen = bpe.Settings("chars", "none", max_merges=50_000)
    run = record_training(half * 2, chosen)
    assert run.ending == limits.SPELLING_STOP
    longer = bpe.train(half * 2, chosen).first(len(run.merges) + 1)
    opening.load_within(run.tokenizer.to_json(), max_spelled=limits.SPELLED_BYTES)
    with pytest.raises(bpe.InputError, match="20,000,000 bytes"):
        opening.load_within(longer.to_json(), max_spelled=limits.SPELLED_BYTES)


def test_rules_fire_by_age_not_by_longest_match():
    tokenizer = example_run("cs336").tokenizer.first(6)
    run = record_encoding("nest", tokenizer, Notation(tokenizer))
    assert [
        run.notation.label(token) for token in tokens_on_layout(excerpt(run, "text").layout, 2)
    ] == ["n", "est"]
    assert story(run, 1)["Why"].startswith("It was learned as merge 2, before n + e (merge 6).")


@pytest.mark.slow
def test_a_trace_holds_its_step_and_every_token_that_it_names():
    run = example_run("story")
    for step in (0, 29, 30, 517, run.total):
        for only in (range(0), offline_steps(step, run.total)):
            sent = trace(run, step, Wanted(), only=only)
            blocks = [json.decode(each, type=Block) for each in sent.blocks]
            frames = [frame for each in blocks for frame in each.frames]
            assert frames[step - blocks[0].first].reason[1] == coming(run, step)
            assert len(frames) <= 501
            for each in blocks:
                named = tokens_in(line for frame in each.frames for _, line in frame.story)
                named |= tokens_in(line for frame in each.frames for line in frame.reason)
                assert named.union(*(table.tokens() for table in each.tables)) <= set(each.cards)


def test_a_trace_holds_only_what_is_seen_until_more_is_asked_for():
    run = example_run("story")

    def searched(wanted):
        last = json.decode(trace(run, 3, wanted).blocks[-1], type=Block)
        frame = last.frames[3 - last.first]
        numbers = [bar.table for bar in frame.bars] + [frame.picked] * bool(frame.picked)
        return [last.tables[number].summary for number in numbers]

    counts = [f"{count} times" for *_, count in run.steps[3].leaders[:8]]
    assert searched(Wanted()) == [counts[0], *[""] * 7]
    assert searched(Wanted(rivals=True, picked=(ord("z"), ord("q")))) == [*counts, "0 times"]
    assert (list(trace(run, 3, Wanted()).excerpts), trace(run, 3, Wanted()).tour) == (
        ["places"],
        None,
    )
    more = trace(run, 3, Wanted(views=["words"], tour=True))
    assert set(more.excerpts) == {"places", "words"}
    text = EXAMPLES["story"].read()
    for step, (tokens, size) in list(json.decode(more.tour, type=Listing).figures.items())[::17]:
        then = run.tokenizer.first(step)
        assert (tokens, size) == (len(then.encode(text)), then.vocab_size)


@pytest.mark.parametrize("total", [0, 1, 19, 119, 120, 121, 300, 50_000])
def test_fast_play_rises_to_the_last_step_in_at_most_120_stops(total):
    chosen = stops(range(total + 1))
    assert chosen == sorted(set(chosen))
    assert (len(chosen), max(chosen, default=0)) == (min(total, 120), total)


def test_only_a_short_text_or_a_table_of_few_words_is_shown_whole():
    runs = [example_run(name) for name in ("sennrich", "turtle", "story")]
    runs.append(record_training("ab" * 9000, bpe.Settings()))
    assert [best_view(run) for run in runs] == ["words", "text", "places", "places"]


@given(corpora, any_settings())
def test_a_run_measures_its_text_as_encoding_it_would(corpus, chosen):
    run = record_training(corpus, chosen)
    check_against_encoding(run, corpus)


@pytest.mark.parametrize(
    ("chosen", "round_trip"),
    [
        (bpe.Settings(), True),
        (bpe.Settings(split="words"), False),
        (bpe.Settings(split="words", end_of_word="_"), True),
    ],
)
def test_a_word_stats_of_many_pieces_is_that_of_the_whole(chosen, round_trip):
    text = " ".join(f"word{n % 700} and" for n in range(9000))
    words, word_stats = split_words(text, chosen), word_stats_of(text, chosen)
    assert len(list(words_in_pieces(text, chosen))) > 2
    assert list(word_stats.word_counts.items()) == list(Counter(words).items())
    assert [list(word_stats.word_counts)[number] for number in word_stats.opening] == words[:3000]
    assert (word_stats.text_bytes, word_stats.round_trip) == (len(text), round_trip)
