import json

import pytest

import bpe
from bpe.notation import Notation
from bpe_explorer.charts.colours import NEUTRAL
from bpe_explorer.languages.costs import (
    DEAR,
    cost_verdict,
    costs,
    dearest_first,
    line_panels,
)
from bpe_explorer.languages.heat_map import cost_table
from bpe_explorer.languages.mix import Trial, mix_chart, mix_note, mix_verdict, trial
from bpe_explorer.languages.texts import ParallelTexts, built_in
from bpe_explorer.picker.handle import Handle

HOUSE = {"English": "home", "Russian": "дом", "Chinese": "家"}


def test_a_price_is_a_languages_tokens_over_those_of_english():
    found = costs(bpe.ByteTokenizer(), HOUSE)
    assert [cost.relative for cost in found.values()] == [1, 6 / 4, 3 / 4]
    assert cost_verdict("byte", found) == (
        "Under byte, Russian pays most: 6 tokens for what English says in 4.",
        "",
    )
    assert cost_table({"byte": found}, dearest_first(found), "House").to_numpy().tolist() == [
        ["Russian", "byte", 1.5, 6, 0, "nothing", False, "House"],
        ["English", "byte", 1, 4, 0, "nothing", False, "House"],
        ["Chinese", "byte", 0.75, 3, 0, "nothing", False, "House"],
    ]


def test_a_language_with_unknown_tokens_is_not_ranked():
    passages = HOUSE | {"Russian": "домашний"}
    found = costs(bpe.train("home 家", bpe.Settings("chars")), passages)
    assert dearest_first(found) == ["English", "Chinese", "Russian"]
    assert cost_verdict("it", found) == (
        "Under it, no language that it can spell pays more than English.",
        "It cannot spell all of Russian, so that is not ranked.",
    )
    assert "no figure" in cost_verdict("it", costs(bpe.WordTokenizer("дом"), HOUSE))[0]


def test_the_mix_shows_a_ratio_that_falls_only_because_english_rises():
    mix, passages = ["Russian", "Hindi", "Thai"], ParallelTexts().passages
    texts = [built_in()[name].training for name in ("English", *mix)]
    alone, mixed = trial(texts[:1], 200, passages), trial(texts, 200, passages)
    claim, caveat = mix_verdict(alone.costs, mixed.costs)
    assert claim.startswith("Hindi gains most")
    assert claim.endswith("English rises from 473 to 718 tokens.")
    assert caveat == "Arabic seems to improve, from 3.2× to 2.1× English, but saves no token."
    assert list(mix_chart(alone, mixed, mix, "").data["Tokens"])[-2:] == [473, 718]
    assert "Bytes per token would mislead" in mix_note(alone, mixed, 200, is_seen=False)


def test_the_verdict_follows_any_mix():
    bytewise, merged = (costs(bpe.train(text), HOUSE) for text in ("", "home\nhome"))
    assert mix_verdict(bytewise, bytewise)[0] == "This mix changes no language's number of tokens."
    assert mix_verdict(bytewise, merged) == ("English falls from 4 to 1 tokens.", "")


def costing(**tokens):
    return costs(bpe.ByteTokenizer(), {name: "a" * count for name, count in tokens.items()})


def test_the_heat_map_warns_of_each_unknown_token():
    found = costs(bpe.train("home", bpe.Settings("chars")), HOUSE)
    assert list(cost_table({"it": found}, list(found), "")["Unknown tokens"]) == [0, 3, 1]


def test_the_heat_map_warns_of_a_loss_without_unknown_tokens():
    found = costs(bpe.train("", bpe.Settings(lowercase=True)), HOUSE | {"German": "Haus"})
    lossy = cost_table({"it": found}, list(found), "").query("`Loses text`")
    assert lossy[["Language", "Loses"]].to_numpy().tolist() == [
        ["German", "1 capital letter (“H”)"]
    ]


@pytest.mark.parametrize(
    ("english", "other", "summaries"),
    [
        ("a\nbb", "ccc\nd", ["first line, 1 token", "first line, 3 tokens"]),
        ("a\nbb", "ccc", ["4 tokens", "3 tokens"]),
        ("a", "c" * 401, ["1 token", "401 tokens"]),
    ],
    ids=["aligned", "not aligned", "long"],
)
def test_first_lines_are_compared_only_if_they_say_the_same(english, other, summaries):
    handle = Handle("bytes", "no merges", lambda: Notation(bpe.train("")))
    panels = json.loads(line_panels(handle, {"English": english, "Other": other}, "Other"))
    assert [each["summary"] for each in panels["figures"]] == summaries
    assert ["note" in each for each in panels["figures"]] == [False, len(other) > 400]


@pytest.mark.parametrize(
    ("english", "other", "verdict"),
    [
        (10, 19, ("Other gains most, from 20 to 19 tokens. English pays the same.", "")),
        (9, 20, ("English falls from 10 to 9 tokens.", "")),
        (10, 21, ("English pays the same.", "")),
        (
            11,
            19,
            ("Other gains most, from 20 to 19 tokens. English rises from 10 to 11 tokens.", ""),
        ),
    ],
)
def test_one_token_is_enough_to_decide_the_mixs_verdict(english, other, verdict):
    alone, mixed = costing(English=10, Other=20), costing(English=english, Other=other)
    assert mix_verdict(alone, mixed) == verdict


@pytest.mark.parametrize("merges", [4, 5])
def test_the_mix_says_if_it_could_not_use_its_merges(merges):
    alone, mixed = costing(English=10, Other=20), costing(English=10, Other=15)
    note = mix_note(Trial(5, alone), Trial(merges, mixed), 5, is_seen=False)
    assert ("ran out early" in note) == (merges < 5)
    assert "mislead" not in note


def test_one_unknown_token_is_enough_to_come_last():
    found = costs(bpe.train("ab", bpe.Settings("chars")), {"English": "a", "Other": "ab?"})
    assert dearest_first(found) == ["English", "Other"]


def test_english_alone_asks_for_a_translation_and_one_is_enough():
    assert cost_verdict("byte", costing(English=2))[0].startswith("Add a translation")
    assert "Other pays most" in cost_verdict("byte", costing(English=2, Other=3))[0]


def test_bytes_per_token_mislead_only_about_a_language_that_needs_more_tokens():
    found = costs(bpe.train("aa\naa"), {"English": "bcd", "Cheaper": "aa"})
    assert "mislead" not in mix_note(Trial(1, found), Trial(1, found), 1, is_seen=False)


def test_a_line_is_cut_only_past_its_limit_and_english_has_the_neutral_colour():
    handle = Handle("bytes", "no merges", lambda: Notation(bpe.train("")))
    panels = json.loads(line_panels(handle, {"English": "a", "Other": "c" * 400}, "Other"))
    assert [(each["colour"], "note" in each) for each in panels["figures"]] == [
        (NEUTRAL, False),
        (DEAR, False),
    ]
