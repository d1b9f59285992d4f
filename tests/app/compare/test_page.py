from unittest.mock import patch

import pytest
from tiktoken.model import encoding_name_for_model

import bpe
from bpe.notation import Notation
from bpe_explorer.picker import published
from bpe_explorer.picker.handle import Handle
from tests.app.reading import address, bars, charts, go_to, notices, words

pytestmark = pytest.mark.slow


def test_the_default_has_its_exact_figures_and_word_does_not_win(open_page):
    app = open_page("compare")
    assert bars(app) == {"character": 25, "byte": 28, "word": 5, "BPE": 15}
    assert "BPE needs the fewest tokens: 15." in words(app)
    assert "That is 3.00 tokens per word." in words(app)
    assert "when you choose New text: 3 unknown tokens (“the”, “slowest”, “is”)." in words(app)
    assert "needs only 5, but it loses text that it was not trained on." in words(app)
    assert list(charts(app)) == [
        "Token count",
        "Vocabulary size",
        "Compression ratio",
        "Token count, by merges",
    ]
    assert not app.dataframe  # it is folded away


def test_a_row_is_switched_off_and_the_headline_speaks_of_the_rest(open_page):
    app = open_page("compare")
    app.button_group("rows").set_value(["character", "byte"]).run()
    assert bars(app) == {"character": 25, "byte": 28}
    assert app.session_state["workspace"].link()["hidden"] == "word,BPE"
    assert "character needs the fewest tokens: 25." in words(app)
    assert "word" not in words(app).replace("per word", "")
    assert not app.slider
    assert "Switch on a tokenizer" in words(open_page("compare", hidden="character,byte,word,BPE"))


def test_a_small_vocabulary_of_words_is_explained_and_the_large_corpus_reverses_it(open_page):
    app = open_page("compare", example="story")
    assert "just 770 different words" in words(app)
    assert "474 after half of this one, 771 after all of it" in words(app)
    next(button for button in app.button if button.label == "Try a large corpus").click().run()
    sizes = bars(app, "Vocabulary size")
    assert sizes["word"] > sizes["BPE"]
    assert "smaller vocabulary" not in words(app)
    assert f"{sizes['word']:,} on the large corpus" in words(open_page("compare"))


@pytest.mark.parametrize(
    ("page", "parameters"),
    [
        ("compare", {}),
        ("compare", {"part": "size"}),
        ("compare", {"part": "pinned", "pin": "max_merges=1"}),
        ("languages", {}),
        ("languages", {"languages": "mix"}),
    ],
)
def test_an_identical_visit_builds_no_table_again(open_page, page, parameters):
    first = charts(open_page(page, **parameters))
    with patch("pandas.DataFrame.itertuples", side_effect=AssertionError("a CSV was written")):
        again = open_page(page, **parameters)
    assert first
    assert all(charts(again)[title].equals(data) for title, data in first.items())


def test_first_merges_moves_bpe_and_the_point_on_its_curves(open_page):
    app = open_page("compare", first_merges="2")
    assert (bars(app)["BPE"], bars(app, "Vocabulary size")["BPE"]) == (20, 258)
    curve = charts(app)["Token count, by merges"].query("Tokenizer == 'BPE'")
    assert list(curve["Tokens"]) == [28, 24, 20, 17, 15]
    assert list(curve["Current"]) == [False, False, True, False, False]


def test_a_link_chooses_the_text_to_measure_on(open_page):
    app = open_page("compare", measure="new", text="low lowly")
    assert "For word, that is 1 unknown token (“lowly”)." in words(app)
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
    app.session_state["fold_differing-tokens.csv"] = True
    assert app.run().dataframe[0].value.to_numpy().tolist() == [["lowe", ""], ["␣lowe", ""]]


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
    assert "BPE reads markers such as <s> as plain text" in words(app)
    assert "BPE would need 2 tokens instead of 4." in words(app)


@pytest.mark.usefixtures("models")
def test_a_published_special_token_in_the_text_is_pointed_out(open_page):
    app = open_page("compare", measure="new", text="Hello<|endoftext|>world", tokenizer="gpt2")
    assert bars(app)["GPT-2"] == 9
    assert "GPT-2 would need 3 tokens instead of 9." in words(app)


@pytest.mark.usefixtures("models")
def test_a_published_model_is_judged_only_on_the_measured_text(open_page):
    app = open_page("compare", example="wikipedia", compared="t5-small", text="吾輩")
    assert list(charts(app)["Token count"].query("`Loses text`")["Tokenizer"])[-1] != "T5"


@pytest.mark.usefixtures("models")
def test_the_real_models_start_with_gpt_4o(open_page):
    stand_in = Handle("GPT-4o", "stand-in", lambda: Notation(bpe.train("")), "o200k_base")
    with patch.dict(published._opened, {"o200k_base": stand_in}):
        app = open_page("compare")
        next(button for button in app.button if button.label == "Add real models").click().run()
        assert list(bars(app))[4:] == ["GPT-4o", "GPT-2", "mBERT", "T5"]
    [title] = [each for each in app.multiselect[0].options if "GPT-4o" in each]
    assert "GPT-5 uses the same encoding" in title
    assert encoding_name_for_model("gpt-5") == "o200k_base"


@pytest.mark.usefixtures("models")
def test_the_slider_cuts_bpe_and_not_the_model_on_encode(open_page):
    app = open_page("compare", tokenizer="gpt2")
    app.slider[0].set_value(2).run()
    assert (bars(app)["BPE"], bars(app)["GPT-2"]) == (20, 7)
    assert "first_merges" not in address(go_to(app, "encode"))
