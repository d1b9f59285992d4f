from dataclasses import replace
from itertools import chain

import pytest
from hypothesis import given, settings

import bpe
from bpe.app.charts import curves
from bpe.app.corpus.examples import EXAMPLES
from bpe.app.server import limits
from bpe.app.stepper.narration import narrate
from bpe.app.stepper.notation import Lexicon
from bpe.app.stepper.recording import encoding_walk, training_walk
from bpe.app.stepper.trace import block_around, offline_block, trace
from bpe.comparison import measure
from tests import naive
from tests.support import TURTLE, WORKED, any_settings, corpora, sample


def example_walk(name):
    return training_walk(EXAMPLES[name].read(), EXAMPLES[name].settings)


def story(walk, done):
    return {heading: walk.lexicon.read_aloud(line) for heading, line in narrate(walk, done)}


def tokens_on_sheet(walk, step):
    """What the browser draws: see `tokensAt` in sheet.js."""
    sheet, stretches = walk.sheets["text"], []
    for symbol, gap in zip(sheet["symbols"], sheet["gaps"], strict=True):
        if 0 < gap <= step:
            stretches[-1][1].append(gap)
        else:
            stretches.append((symbol, []))
    if stretches:
        stretches[-1][1].extend(gap for gap in sheet["beyond"] if gap <= step)
    return [walk.merges[max(gaps) - 1].id if gaps else symbol for symbol, gaps in stretches]


@pytest.mark.parametrize("worked", WORKED, ids=lambda worked: worked["name"])
def test_the_apps_examples_are_the_worked_ones(worked):
    example = EXAMPLES[worked["name"]]
    assert example.read() == worked["corpus"]
    assert example.settings == bpe.Settings(**worked["settings"])


@settings(max_examples=300)
@given(corpora, any_settings())
def test_every_step_of_training_is_right(corpus, chosen):
    walk = training_walk(corpus, chosen)
    merges, states = naive.train(corpus, chosen)
    spellings = walk.tokenizer.spell_all()
    assert list(walk.merges) == merges
    assert walk.round_trip == (walk.tokenizer.decode(walk.tokenizer.encode(corpus)) == corpus)
    for done, (step, words) in enumerate(zip(walk.steps, states, strict=True)):
        counts = naive.count_pairs(words)
        assert tokens_on_sheet(walk, done) == list(chain.from_iterable(words))
        assert step.tokens == sum(map(len, words))
        assert (
            [counts[left, right] for left, right, _ in step.leaders]
            == [count for *_, count in step.leaders]
            == sorted(counts.values(), reverse=True)[:9]
        )
        if done < len(merges):
            picks = [naive.choose(rule, words, spellings) for rule in walk.partings]
            assert (step.rivals or [merges[done][:2]] * 4) == picks
            named = sum(share for _, share in step.sources)
            assert named < merges[done][3] if step.other_sources else named == merges[done][3]


@given(corpora, any_settings())
def test_other_rules_part_where_their_own_lists_do(corpus, chosen):
    walk = training_walk(corpus, chosen)
    for rule, parting in walk.partings.items():
        theirs = bpe.train(corpus, replace(chosen, ties=rule)).merges
        differing = [n for n, merge in enumerate(walk.merges) if merge not in theirs]
        assert parting == (
            f"first differs at merge {differing[0] + 1}" if differing else "same list"
        )


@given(corpora, corpora, any_settings())
def test_every_step_of_encoding_is_right(corpus, text, chosen):
    tokenizer = bpe.train(corpus, chosen)
    walk = encoding_walk(text, tokenizer, Lexicon(tokenizer))
    ids = tokenizer.encode(text)
    assert tokens_on_sheet(walk, len(walk.merges)) == ids
    assert (walk.steps[-1].tokens, walk.unknown) == (len(ids), ids.count(-1))
    assert [step.leaders[0][:2] for step in walk.steps[:-1]] == [m[:2] for m in walk.merges]
    assert curves.tokens_after_each_merge(tokenizer, text) == [
        len(tokenizer.first(merges).encode(text)) for merges in range(len(tokenizer.merges) + 1)
    ]


@pytest.mark.parametrize(
    "corpus", ["a" * 20_000, "🐢é" * 3000, sample("story.txt")[:4000] * 2], ids=len
)
def test_a_window_that_cuts_a_token_still_names_it(corpus):
    walk = training_walk(corpus, bpe.Settings(split="none", max_merges=5000))
    for step in curves.spread(len(walk.merges), 8):
        shown = tokens_on_sheet(walk, step)
        assert shown == walk.tokenizer.first(step).encode(corpus)[: len(shown)]
    assert "On screen" in walk.sheets["text"]["note"]


def test_the_step_in_plain_words():
    assert story(example_walk("turtle"), 0)["Next"] == "l + o = lo  (108, 111) → 256"
    sennrich = story(example_walk("sennrich"), 0)
    assert sennrich["Count"] == "9 = newest 6 + widest 3"
    assert sennrich["Why"] == (
        "Tied with s + t, t + </w>. This pair wins because it comes first in the text."
    )
    assert story(training_walk("aaaaa", bpe.Settings()), 0)["Overlap"].startswith(
        "Counted 4, merged 2"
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
    walk = training_walk(corpus, bpe.Settings(**chosen))
    assert reason in story(walk, len(walk.merges))["Done"]


def test_training_stops_before_the_tokens_spell_too_much():
    half = "".join(map(chr, range(0x4E00, 0x4E00 + 4000)))
    chosen = bpe.Settings("chars", "none", max_merges=50_000)
    walk = training_walk(half * 2, chosen)
    assert walk.ending == limits.SPELLING_STOP
    limits.check_tokenizer(walk.tokenizer)
    with pytest.raises(bpe.InputError, match="20 MB"):
        limits.check_tokenizer(bpe.train(half * 2, chosen).first(len(walk.merges) + 1))


def test_rules_fire_by_age_not_by_longest_match():
    tokenizer = example_walk("cs336").tokenizer.first(6)
    walk = encoding_walk("nest", tokenizer, Lexicon(tokenizer))
    assert [walk.lexicon.label(token) for token in tokens_on_sheet(walk, 2)] == ["n", "est"]
    assert story(walk, 1)["Why"].startswith("It was learned as merge 2, before n + e (merge 6).")


def test_blocks_hold_their_step_and_every_token_that_they_name():
    walk = example_walk("story")
    for step in (0, 29, 30, 517, len(walk.merges)):
        for block in (block_around(step), offline_block(step, len(walk.merges))):
            sent = trace(walk, block)
            now = sent["steps"][step - sent["first"]]
            assert now["figures"][0] == f"{walk.steps[step].tokens:,}"
            assert len(sent["steps"]) <= 501
            named = {
                part
                for each in sent["steps"]
                for _, line in each["story"]
                for part in line
                if isinstance(part, int)
            }
            assert named <= set(sent["cards"])


def test_only_a_table_of_few_words_opens_as_distinct_words():
    walks = [
        example_walk("sennrich"),
        example_walk("turtle"),
        training_walk("ab" * 9000, bpe.Settings()),
    ]
    assert [trace(walk, block_around(0))["view"] for walk in walks] == ["words", "text", "text"]


@given(corpora, any_settings())
def test_a_walk_measures_its_text_as_encoding_it_would(corpus, chosen):
    walk = training_walk(corpus, chosen)
    # As text, since the ratio of no tokens is NaN.
    assert repr(walk.measurement()) == repr(measure("bpe", walk.tokenizer, corpus))
