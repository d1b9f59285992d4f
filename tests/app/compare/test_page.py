from unittest.mock import patch

import pytest

from tests.app.reading import bars, charts, notices, words

pytestmark = pytest.mark.slow


def test_the_default_has_its_exact_figures_and_word_does_not_win(open_page):
    app = open_page("compare")
    assert bars(app) == {"character": 25, "byte": 28, "word": 5, "BPE": 15}
    assert "BPE needs the fewest tokens: 15." in words(app)
    word = app.dataframe[0].value.set_index("Tokenizer").loc["word"]
    assert word["Loses on new text"] == "3 unknown tokens"  # the, slowest, is
    assert word["Text"] == "Turtle, training text"


def test_first_merges_moves_bpe_and_the_point_on_its_curves(open_page):
    app = open_page("compare", first_merges="2")
    assert (bars(app)["BPE"], bars(app, "Vocabulary size")["BPE"]) == (20, 258)
    curve = charts(app)["Token count, by merges"].query("Tokenizer == 'BPE'")
    assert list(curve["Tokens"]) == [28, 24, 20, 17, 15]
    assert list(curve["Current"]) == [False, False, True, False, False]


def test_a_link_chooses_the_text_to_measure_on(open_page):
    app = open_page("compare", measure="new", text="low lowly")
    assert "(word: 1 unknown token)" in words(app)
    app.button_group("measure").set_value("held-out").run()
    assert list(bars(app).values()) == [9, 12, 2, 10]  # ␣ s low e r ␣ and 4 bytes
    app.button_group("measure").set_value("new").run()
    app.text_area("compare_text").set_value("").run()
    assert "There is no text to measure." in words(app)


def test_a_final_newline_does_not_disqualify_bpe(open_page):
    assert "BPE needs the fewest" in words(open_page("compare", example="dna", measure="held-out"))


def test_the_other_algorithms_join_when_asked_or_chosen_on_merges(open_page):
    app = open_page("compare", algorithm="unigram")
    assert list(bars(app))[3:] == ["BPE", "Unigram"]
    app.multiselect("compared").set_value(["trained:wordpiece", "trained:unigram"]).run()
    assert list(bars(app))[3:] == ["BPE", "Unigram", "WordPiece"]
    assert list(bars(open_page("compare", own="1.111.119")))[3:] == [
        "BPE",
        "BPE with your merges",
    ]


def test_a_pinned_run_stands_beside_the_changed_one(open_page):
    app = open_page("compare", part="pinned")
    next(button for button in app.button if button.label == "Pin this run").click().run()
    app.session_state["workspace"].change_settings(max_merges=2)
    assert bars(app.run()) == {"Pinned: BPE": 15, "Now: BPE": 20}
    assert "The text now takes 5 more tokens (33.3%)." in words(app)
    assert "Now: up to 2 merges." in words(app)
    assert app.dataframe[0].value.to_numpy().tolist() == [["lowe", ""], ["␣lowe", ""]]


@pytest.mark.parametrize("part", ["size", "pinned"])
@pytest.mark.parametrize("example", ["turtle", "wikipedia", "wonders", "dna"])
def test_every_part_takes_a_toy(open_page, part, example):
    assert not notices(open_page("compare", part=part, example=example, measure="held-out"))


@pytest.mark.usefixtures("models")
def test_an_opened_tokenizer_joins_until_it_is_dropped(open_page):
    app = open_page("compare", tokenizer="gpt2")
    assert bars(app)["GPT-2"] == 7
    with patch("bpe_explorer.server.limits.PUBLISHED_TEXT_BYTES", 27):
        assert "GPT-2" not in bars(app.run())
        assert "held-out text" in notices(app)
    assert "GPT-2" not in bars(app.multiselect("compared").set_value([]).run())


@pytest.mark.parametrize("algorithm", ["wordpiece", "unigram"])
def test_bpe_keeps_its_own_defaults_beside_another_algorithm(open_page, algorithm):
    app = open_page("compare", algorithm=algorithm)
    assert bars(app)["BPE"] == 15
    assert "own default settings" in words(app)


def test_the_page_says_how_it_measures_special_tokens(open_page):
    app = open_page("compare", measure="new", text="low<s>", special_tokens="<s>")
    assert bars(app)["BPE"] == 4
    assert "<s>, a special token of BPE" in words(app)


@pytest.mark.usefixtures("models")
def test_a_published_special_token_in_the_text_is_pointed_out(open_page):
    app = open_page("compare", measure="new", text="Hello<|endoftext|>world", tokenizer="gpt2")
    assert bars(app)["GPT-2"] == 9
    assert "<|endoftext|>, a special token of GPT-2" in words(app)
