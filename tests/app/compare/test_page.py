from unittest.mock import patch

import pytest
from tiktoken.model import encoding_name_for_model

import bpe
from bpe.notation import Notation
from bpe_explorer.compare.view.texts import LONG_FILE
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.picker import published
from bpe_explorer.picker.handle import Handle
from tests.app.reading import (
    address,
    bars,
    charts,
    go_to,
    link_to,
    notices,
    payloads,
    screen,
    words,
)

pytestmark = pytest.mark.slow


def changing(app):
    """Opens the control behind which the choices are, which AppTest closes after each run."""
    app.session_state["popover_comparison"] = True
    return app.run()


def unfolded(app, name="figures"):
    app.session_state[f"fold_{name}"] = True
    return app.run()


def press(app, label):
    next(button for button in changing(app).button if button.label == label).click()
    return changing(app)


def captions(app):
    [rows] = payloads(app, "figures")
    return [[f"{each['title']}: {each['summary']}" for each in row["figures"]] for row in rows]


def test_the_default_has_its_exact_figures_and_word_does_not_win(open_page):
    app = open_page("compare")
    assert bars(app) == {"character": 25, "byte": 28, "word": 5, "BPE": 15}
    assert "BPE needs the fewest tokens: 15. Training on this text gave it" in words(app)
    assert "not trained on: 3 unknown tokens (“the”, “slowest”, “is”)." in words(app)
    assert list(charts(app)) == ["Token count", "Vocabulary size", "Compression ratio"]
    assert charts(app)["Vocabulary size"]["Remark"][0] == "all of Unicode"
    assert captions(app)[:2] == [
        ["BPE: 15 tokens", "A new sentence: 18 tokens"],
        ["⚠ word: 5 tokens", "A new sentence: 5 tokens, 3 unknown"],
    ]
    assert list(unfolded(app).dataframe[0].value["Tokens per word"]) == [5, 5.6, 1, 3]


def test_what_is_out_of_sight_is_not_made(open_page):
    with patch("bpe_explorer.compare.by_merges.counts_by_merges", side_effect=AssertionError):
        app = open_page("compare", max_merges="3")
    assert [*app.dataframe, *app.get("download_button"), *app.multiselect] == []
    assert not payloads(open_page("compare", projector="true"), "figures_projected")


def test_a_row_is_switched_off_and_the_headline_speaks_of_the_rest(open_page):
    app = changing(open_page("compare"))
    app.button_group("rows").set_value(["character", "byte"]).run()
    assert bars(app) == {"character": 25, "byte": 28}
    assert address(app)["hidden"] == "word,BPE"
    assert "character needs the fewest tokens: 25." in words(app)
    assert "You have switched off word and BPE." in words(app)
    assert "⚠" not in words(app)
    assert not app.slider
    assert "Switch one on" in words(open_page("compare", hidden="character,byte,word,BPE"))


def test_the_text_to_encode_counts_only_where_it_is_measured_and_named(open_page):
    assert screen(open_page("compare", text="low lower")) == screen(open_page("compare"))
    app = open_page("compare", text="low lower", measure="new")
    assert "Measured on: Your text to encode" in app.get("vega_lite_chart")[0].proto.spec


@pytest.mark.parametrize("example", EXAMPLES)
def test_each_examples_new_sentence_has_a_word_that_its_corpus_lacks(example):
    corpus = Corpus.from_example(example)
    assert set(corpus.trial_text.split()) - set(corpus.text.split())


@pytest.mark.parametrize(("text", "is_seen"), [("lower lowest", True), ("lowest lower", False)])
def test_a_new_text_that_the_corpus_holds_counts_as_trained_on(open_page, text, is_seen):
    app = open_page("compare", measure="new", text=text, hidden="word")
    assert ("gave it an advantage" in words(app)) == is_seen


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
    with patch("pandas.DataFrame.__init__", side_effect=AssertionError("a table was built")):
        again = open_page(page, **parameters)
    assert first
    assert all(charts(again)[title].equals(data) for title, data in first.items())


def test_first_merges_moves_bpe_and_the_point_on_its_curves(open_page):
    app = unfolded(open_page("compare", first_merges="2"))
    assert charts(app)["Token count"]["Remark"][3] == "2 merges"
    assert (bars(app)["BPE"], bars(app, "Vocabulary size")["BPE"]) == (20, 258)
    curve = charts(app)["Token count, by merges"].query("Tokenizer == 'BPE'")
    assert list(curve["Tokens"]) == [28, 24, 20, 17, 15]
    assert list(curve["Current"]) == [False, False, True, False, False]


def test_a_link_chooses_the_text_to_measure_on(open_page):
    app = open_page("compare", measure="new", text="low lowly")
    assert "word loses text: 1 unknown token (“lowly”)." in words(app)
    changing(app).button_group("measure").set_value("held-out").run()
    assert list(bars(app).values()) == [9, 12, 2, 10]  # ␣ s low e r ␣ and 4 bytes
    changing(app).button_group("measure").set_value("new").run()
    changing(app).text_area("compare_text").set_value("").run()
    assert "There is no text to measure." in words(app)


def test_a_final_newline_does_not_disqualify_bpe(open_page):
    assert "BPE needs the fewest" in words(open_page("compare", example="dna", measure="held-out"))


def test_the_other_algorithms_join_when_asked_or_chosen_on_merges(open_page):
    app = open_page("compare", algorithm="unigram")
    assert list(bars(app))[3:] == ["BPE", "Unigram"]
    changing(app).multiselect("compared").set_value(["trained:wordpiece", "trained:unigram"]).run()
    assert list(bars(app))[3:] == ["BPE", "Unigram", "WordPiece"]
    assert list(bars(open_page("compare", own="1.111.119")))[3:] == [
        "BPE",
        "BPE with your merges",
    ]


def test_a_pinned_run_stands_beside_the_changed_one(open_page):
    app = open_page("compare", part="pinned")
    assert app.button_group("part").options == ["Tokenizers", "Vocabulary size"]
    assert "character" in bars(app)
    assert bars(press(app, "Pin this run")) == {"Pinned: BPE": 15, "Now: BPE": 15}
    app.session_state["workspace"].change_settings(max_merges=2)
    assert bars(app.run()) == {"Pinned: BPE": 15, "Now: BPE": 20}
    assert "The text now takes 5 more tokens (33.3%)." in words(app)
    assert "Now: up to 2 merges." in words(app)
    differing = unfolded(app, "pinned").dataframe[1].value
    assert differing.to_numpy().tolist() == [["lowe", ""], ["␣lowe", ""]]
    assert "character" in bars(press(app, "Unpin"))
    assert not {"pin", "part"} & address(app).keys()


def test_a_run_that_saves_tokens_by_losing_text_is_not_praised(open_page):
    link = {"part": "pinned", "pin": "algorithm=bpe", "measure": "new", "text": "吾輩は猫である"}
    said = words(open_page("compare", algorithm="wordpiece", **link))
    assert "20 fewer tokens (95.2%), but this run loses text." in said


@pytest.mark.parametrize("part", ["size", "pinned"])
@pytest.mark.parametrize("example", ["turtle", "wikipedia", "wonders", "dna"])
def test_every_part_takes_a_toy(open_page, part, example):
    link = {"part": part, "example": example, "measure": "held-out", "pin": "max_merges=1"}
    assert not notices(open_page("compare", **link))


@pytest.mark.usefixtures("models")
def test_an_opened_tokenizer_joins_until_it_is_dropped(open_page):
    app = open_page("compare", tokenizer="gpt2")
    assert bars(app)["GPT-2"] == 7
    assert "GPT-2 is here because it is the tokenizer chosen on Encode." in words(app)
    assert "GPT-2" not in bars(changing(app).multiselect("compared").set_value([]).run())


@pytest.mark.usefixtures("models")
def test_advice_on_too_long_a_text_is_about_that_text(open_page, monkeypatch):
    monkeypatch.setattr("bpe_explorer.server.limits.PUBLISHED_TEXT_BYTES", 27)
    app = open_page("compare", tokenizer="gpt2")
    assert "GPT-2" not in bars(app)
    assert "measure on the held-out text" in notices(app)
    assert "GPT-2" in bars(open_page("compare", tokenizer="gpt2", measure="held-out"))
    app = open_page("compare", tokenizer="gpt2", measure="new")
    app.session_state[LONG_FILE] = Corpus("low " * 9, "long.txt")
    assert "upload a shorter part of the file" in notices(app.run())


@pytest.mark.parametrize("algorithm", ["wordpiece", "unigram"])
def test_bpe_keeps_its_own_defaults_beside_another_algorithm(open_page, algorithm):
    app = open_page("compare", algorithm=algorithm)
    assert bars(app)["BPE"] == 15
    assert "own default settings" in words(app)


@pytest.mark.usefixtures("models")
def test_a_published_model_is_judged_only_on_the_measured_text(open_page):
    app = open_page("compare", compared="t5-small", **link_to("low lower", {}))  # T5 lacks 🐢
    assert list(charts(app)["Token count"].query("`Loses text`")["Tokenizer"])[-1] != "T5"


@pytest.mark.usefixtures("models")
def test_the_real_models_start_with_gpt_4o(open_page):
    stand_in = Handle("GPT-4o", "stand-in", lambda: Notation(bpe.train("")), "o200k_base")
    with patch.dict(published._opened, {"o200k_base": stand_in}):
        app = press(open_page("compare"), "Add real models")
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
