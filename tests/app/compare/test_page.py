from unittest.mock import patch

import pytest

from tests.app.reading import notices, payloads

pytestmark = pytest.mark.slow


def table(app):
    return payloads(app, "charts")[0][0]


def column(app, index):
    return {row["name"]: row["cells"][index] for row in table(app)["rows"]}


def tokens(app):
    return {name: cell["text"] for name, cell in column(app, 0).items()}


def test_the_default_has_its_exact_figures_and_word_does_not_win(open_page):
    app = open_page("compare")
    assert tokens(app) == {"character": "25", "byte": "28", "word": "5", "BPE": "15"}
    assert [name for name, cell in column(app, 0).items() if cell.get("isBest")] == ["BPE"]
    assert column(app, 3)["word"]["note"] == "3 unknown"  # the, slowest, is


def test_a_link_chooses_the_text_to_measure_on(open_page):
    app = open_page("compare", measure="new", text="low lowly")
    assert [cell.get("note") for cell in column(app, 0).values()] == [None, None, "1 unknown", None]
    app.button_group("measure").set_value("held-out").run()
    assert list(tokens(app).values()) == ["9", "12", "2", "10"]  # ␣ s low e r ␣ and 4 bytes
    app.button_group("measure").set_value("new").run()
    app.text_area("compare_text").set_value("").run()
    assert table(app)["title"] == "There is no text to measure."


def test_the_other_algorithms_join_when_asked_or_chosen_on_merges(open_page):
    app = open_page("compare", algorithm="unigram")
    assert list(tokens(app))[3:] == ["BPE", "Unigram"]
    app.multiselect("lineup").set_value(["trained:wordpiece", "trained:unigram"]).run()
    assert list(tokens(app))[3:] == ["BPE", "Unigram", "WordPiece"]
    assert list(tokens(open_page("compare", own="1.111.119")))[3:] == [
        "BPE",
        "BPE with your merges",
    ]


def test_a_pinned_run_stands_beside_the_changed_one(open_page):
    app = open_page("compare", part="pinned")
    next(button for button in app.button if button.label == "Pin this run").click().run()
    app.session_state["workspace"].change_settings(max_merges=2)
    assert tokens(app.run()) == {"Pinned: BPE": "15", "Now: BPE": "20"}
    assert table(app)["title"] == "The text now takes 5 more tokens (33.3%)."
    assert table(app)["rows"][1]["note"] == "up to 2 merges"


@pytest.mark.parametrize("part", ["size", "pinned"])
@pytest.mark.parametrize("example", ["turtle", "wikipedia", "wonders", "dna"])
def test_every_part_takes_a_toy(open_page, part, example):
    assert not notices(open_page("compare", part=part, example=example, measure="held-out"))


@pytest.mark.usefixtures("models")
def test_an_opened_tokenizer_joins_until_it_is_dropped(open_page):
    app = open_page("compare", tokenizer="gpt2")
    assert tokens(app)["GPT-2"] == "7"
    with patch("bpe.app.server.limits.PUBLISHED_TEXT_BYTES", 27):
        assert "GPT-2" not in tokens(app.run())
        assert "held-out end" in notices(app)
    assert "GPT-2" not in tokens(app.multiselect("lineup").set_value([]).run())


@pytest.mark.parametrize("algorithm", ["wordpiece", "unigram"])
def test_bpe_keeps_its_own_defaults_beside_another_algorithm(open_page, algorithm):
    app = open_page("compare", algorithm=algorithm)
    assert tokens(app)["BPE"] == "15"
    assert "own default settings" in table(app)["note"]
    assert "BPE loses text" not in table(app)["note"]


def test_the_page_says_how_it_measures_special_tokens(open_page):
    app = open_page("compare", measure="new", text="low<s>", special_tokens="<s>")
    assert tokens(app)["BPE"] == "4"
    assert "plain text" in table(app)["note"]
