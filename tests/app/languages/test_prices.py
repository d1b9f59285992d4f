import bpe
from bpe.app.charts.figures import Column
from bpe.app.languages.mix import mix_table, mix_verdict, trial
from bpe.app.languages.prices import dearest_first, heat_map, price_verdict, prices
from bpe.app.languages.texts import ParallelTexts, built_in

HOUSE = {"English": "home", "Russian": "дом", "Chinese": "家"}


def test_a_price_is_a_languages_tokens_over_those_of_english():
    found = prices(bpe.ByteTokenizer(), HOUSE)
    assert [price.relative for price in found.values()] == [1, 6 / 4, 3 / 4]
    assert price_verdict("byte", found) == (
        "Under byte, Russian pays most: 6 tokens for what English says in 4.",
        "",
    )
    rows = heat_map([(Column("byte"), found)], dearest_first(found), "").rows
    assert [(row.name, row.cells[0].text, row.cells[0].share > 0) for row in rows] == [
        ("Russian", "1.5×", True),
        ("English", "4 tokens", False),
        ("Chinese", "0.8×", False),
    ]


def test_a_language_with_unknown_tokens_is_not_ranked():
    passages = HOUSE | {"Russian": "домашний"}
    found = prices(bpe.train("home 家", bpe.Settings("chars")), passages)
    assert dearest_first(found) == ["English", "Chinese", "Russian"]
    assert price_verdict("it", found) == (
        "Under it, no language that it can spell pays more than English.",
        "Not ranked, as some of its text is unknown: Russian.",
    )
    assert "no figure" in price_verdict("it", prices(bpe.WordTokenizer("дом"), HOUSE))[0]


def test_the_mix_shows_a_ratio_that_falls_only_because_english_rises():
    mix, passages = ["Russian", "Hindi", "Thai"], ParallelTexts().passages
    texts = [built_in()[name].training for name in ("English", *mix)]
    table = mix_table(trial(texts[:1], 200, passages), trial(texts, 200, passages), mix, 200)
    assert table.title.startswith("Hindi gains most")
    assert table.title.endswith("English rises from 473 to 718 tokens.")
    assert (
        table.summary == "Arabic seems to improve, from 3.2× to 2.1× English, but saves no token."
    )
    english = [cell.text for cell in table.rows[-1].cells]
    assert english == ["473", "718", "+52%", "1.0× → 1.0×"]
    assert "Bytes per token would mislead" in table.note


def test_the_verdict_follows_any_mix():
    bytewise, merged = (prices(bpe.train(text), HOUSE) for text in ("", "home\nhome"))
    assert mix_verdict(bytewise, bytewise)[0] == "This mix changes no language's number of tokens."
    assert mix_verdict(bytewise, merged) == ("English falls from 4 to 1 tokens.", "")
