from dataclasses import replace
from functools import cache, partial

import pytest

import bpe
from bpe.notation import Notation
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.practice import by_hand
from bpe_explorer.practice.verdicts import verdict_figure
from bpe_explorer.tokens.cards import as_text


@cache
def notation_of(name):
    chosen = EXAMPLES[name].settings
    chosen = replace(chosen, max_merges=min(chosen.max_merges, 1000))
    return Notation(bpe.train(EXAMPLES[name].read(), chosen))


def marked(name, word, answer):
    notation = notation_of(name)
    if (joins := by_hand.joins_typed(answer, word, notation.tokenizer)) is None:
        return "unread", []
    verdict = by_hand.mark_encoding(word, joins, notation.tokenizer)
    return verdict.outcome, list(map(partial(as_text, notation), verdict.lines))


@pytest.mark.parametrize(
    ("name", "word", "answer", "outcome"),
    [
        ("turtle", "low lower", "low| lowe|r", "right"),
        ("turtle", "low lower", "low | ␣lowe | r", "right"),
        ("turtle", "low lower", "low| |lowe|r", "wrong"),
        ("turtle", "low lower", "low lowe r", "unread"),
        ("turtle", "low lower", "low ␣lowe r", "right"),
        ("sennrich", "lowest", "low|est</w>", "right"),
        ("sennrich", "lowest", "low  est</w> ", "right"),
        ("sennrich", "lowest", "lo w est</w>", "wrong"),
        ("japanese", "ぐ", "⟨E3 81⟩ ⟨90⟩", "right"),
        ("sennrich", "lowest", "lo | w | est</w>", "wrong"),
        ("sennrich", "lowest", "l o w | e s t </w>", "unread"),
        ("sennrich", "lowest", "low|est", "unread"),
        ("sennrich", "lowest", "Low|est</w>", "unread"),
        ("japanese", "ぐ", "E3 81 | 90", "right"),
        ("japanese", "ぐ", "E3 | 81 | 90", "wrong"),
    ],
)
def test_a_typed_answer_is_judged_only_if_it_spells_the_word(name, word, answer, outcome):
    assert marked(name, word, answer)[0] == outcome


def test_the_working_names_each_merge_that_fires():
    assert marked("sennrich", "lowest", "l|o|w|e|s|t|</w>")[1][1:] == [
        "Merge 1 gives l o w es t </w>",
        "Merge 2 gives l o w est </w>",
        "Merge 3 gives l o w est</w>",
        "Merge 4 gives lo w est</w>",
        "Merge 5 gives low est</w>",
        "The answer has 2 tokens: low | est</w>.",
    ]


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=pytest.mark.slow) if "manual" in n else n for n in EXAMPLES]
)
def test_what_the_app_shows_can_be_typed_back(name):
    notation, example = notation_of(name), EXAMPLES[name]
    tokenizer = notation.tokenizer
    suggested = by_hand.new_word(example.read(), tokenizer)
    assert suggested.isalpha()
    assert suggested not in example.read().split()
    assert len(tokenizer.encode(suggested)) < len(tokenizer.first(0).encode(suggested))
    for word in [suggested, example.trial_text[:40], *example.trial_text.split()]:
        tokens = tokenizer.encode(word)
        for between in " | ", " ":
            assert marked(name, word, between.join(map(notation.label, tokens)))[0] == "right"


def test_a_long_merge_list_shows_all_that_fires_under_its_own_number():
    notation = notation_of("story")
    listed = by_hand.merge_list(" morning", notation.tokenizer, notation)
    working = map(partial(as_text, notation), by_hand.derivation(" morning", notation.tokenizer))
    fired = {int(line.split()[1]) for line in working}
    assert max(fired) > by_hand.LISTED_WHOLE
    assert fired <= set(listed.numbers)
    assert [line[-1] - 255 for line in listed.lines] == listed.numbers
    assert len(listed.numbers) < 20
    assert listed.summary.startswith(f"Only {len(listed.numbers)} of its ")


@pytest.mark.parametrize("name", ["sennrich", "hugging-face", "story", "japanese"])
def test_the_suggested_word_is_short_and_stays_in_pieces(name):
    tokenizer = notation_of(name).tokenizer
    word = by_hand.new_word(EXAMPLES[name].read(), tokenizer)
    assert 1 < len(tokenizer.encode(word)) < len(tokenizer.first(0).encode(word))
    assert len(tokenizer.first(0).encode(word)) <= by_hand.LONGEST_SUGGESTION


def test_a_word_of_one_token_is_not_suggested_though_most_merges_fire_on_it():
    tokenizer = bpe.train("abyz abyz", bpe.Settings(split="words"))
    assert by_hand.new_word("abcd wxyz", tokenizer) == "wxcd"


def test_a_corpus_with_no_letters_suggests_its_first_characters():
    assert by_hand.new_word("12 345", bpe.train("12 345")) == "123"


@pytest.mark.parametrize(("merges", "listed"), [(12, 12), (13, 0)])
def test_a_merge_list_is_whole_up_to_twelve(merges, listed):
    tokenizer = notation_of("story").tokenizer.first(merges)
    assert len(by_hand.merge_list("q", tokenizer, Notation(tokenizer)).numbers) == listed


def test_the_working_names_each_part_after_its_own_character():
    notation, word = notation_of("japanese"), "した"  # both begin with the same two bytes
    verdict = by_hand.mark_encoding(word, [], notation.tokenizer)
    _, first_merge, *_ = verdict_figure(verdict, notation, word).lines
    parts = [repr(part) for part in first_merge[1::2]]
    assert [("し" in each, "た" in each) for each in parts] == [(True, False)] * 2 + [
        (False, True)
    ] * 2
