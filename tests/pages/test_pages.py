import html
import json
import re
from unittest.mock import patch

import pytest

from bpe.settings import Settings
from bpe.teach import links
from bpe.teach.corpus import Corpus
from bpe.teach.examples import EXAMPLES
from bpe.ui import runs
from bpe.ui.shell import HEADLINES
from tests.support import MARKUP, MULTILINGUAL, TURTLE

MARKED = {"base": "chars", "split": "words", "end_of_word": "<b>**x**"}
AWKWARD = {
    "nothing": ("", {}),
    "nothing, in characters": ("", {"base": "chars"}),
    "one character": ("a", {"base": "chars"}),
    "no repeat": ("abcdef", {}),
    "whitespace": (" \n\t ", {}),
    "dropped whitespace": (" \n\t ", MARKED),
    "punctuation": ("?!...", {"strip_punctuation": True}),
    "no merges": (TURTLE, {"max_merges": 0}),
    "one letter": ("a" * 100_000, {"max_merges": 50_000, "min_count": 1}),
    "commas and quotes": (',", ",\', ,",', {"split": "none", "min_count": 1}),
    "scripts": (MULTILINGUAL * 2 + "␣ _ </w>", {"lowercase": True}),
    "markup": (MARKUP * 2, MARKED),
}


def notices(app):
    bodies = (element.proto.body for element in app.get("html"))
    return " ".join(
        html.unescape(re.sub("<.*?>", "", body)) for body in bodies if 'role="alert"' in body
    )


def payloads(app, name):
    protos = (element.proto for element in app.get("bidi_component"))
    return [json.loads(proto.bytes) for proto in protos if proto.component_name == f"bpe_{name}"]


def corpus_box(app):
    return next(box for box in app.text_area if box.label == "Corpus")


def link_to(text, chosen):
    return links.to_parameters(links.View(Corpus(text), Settings(**chosen), text=text[:200]))


@pytest.mark.parametrize("page", [page for page in HEADLINES if page != "learn"])
@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_input_gives_a_page_and_never_reaches_markdown(open_page, page, case):
    app = open_page(page, **link_to(*AWKWARD[case]))
    assert app.session_state["workspace"].view.corpus.text == AWKWARD[case][0]
    for element in [*app.markdown, *app.caption, *app.get("html")]:
        assert "<img" not in element.proto.body
    for element in [*app.markdown, *app.caption]:
        assert "**x**" not in element.value


@pytest.mark.parametrize("sentence", ["", " ", "a", MARKUP, MULTILINGUAL, "x" * 400], ids=len)
def test_the_lesson_takes_any_sentence(open_page, sentence):
    app = open_page("learn").text_input("sentence").set_value(sentence).run()
    assert not app.exception
    assert not any("**x**" in element.value for element in app.markdown)


def test_the_lesson_follows_the_sentence(open_page):
    app = open_page("learn").text_input("sentence").set_value("né né").run()
    app.select_slider[0].set_value(64).run()
    assert any("7 ÷ 2 = 3.50" in element.value for element in app.markdown)
    assert b"16,384" in app.get("vega_lite_chart")[1].proto.datasets[0].data.data  # 256 × 64


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_brings_its_conventions_and_source(open_page, name):
    app = open_page(example="cs336").selectbox("example").set_value(name).run()
    assert app.session_state["workspace"].view.settings == EXAMPLES[name].settings
    assert any(html.escape(EXAMPLES[name].source) in each.proto.body for each in app.get("html"))
    assert payloads(app, "stepper")[0]["trace"]["total"] >= 3


def test_an_empty_corpus_gets_advice(open_page):
    assert "Paste some text" in notices(corpus_box(open_page()).set_value("").run())


def test_a_refused_corpus_leaves_the_earlier_one(open_page):
    app = corpus_box(open_page()).set_value("a" * 1_500_001).run()
    assert "the app takes 1,500,000" in notices(app)
    assert corpus_box(app).value == TURTLE


def test_a_bad_link_opens_the_default_example_with_a_message(open_page):
    app = open_page(example="<img src=x>")
    assert "no example called '<img src=x>'" in notices(app)
    assert corpus_box(app).value == TURTLE


def test_a_reload_without_the_long_corpus_keeps_settings_and_step(open_page):
    app = open_page(v="1", ties="greatest", step="3", corpus=links.LEFT_OUT)
    assert "too long" in notices(app)
    corpus_box(app).set_value(TURTLE).run()
    assert payloads(app, "stepper")[0]["start"] == 3
    assert app.session_state["workspace"].view.settings.ties == "greatest"


def test_changing_page_keeps_the_corpus_and_never_retrains(open_page):
    app = corpus_box(open_page()).set_value("banana bandana").run()
    open_page("compare")  # trains the large example, once for the server
    runs.train_shared.cache_clear()
    with patch("bpe.ui.runs.training_walk", side_effect=AssertionError("retrained")):
        for page in [*HEADLINES, "merges"]:
            assert not app.switch_page(f"pages/{page}.py").run().exception
    assert corpus_box(app).value == "banana bandana"


def test_caches_are_bounded_by_size_and_keep_texts_apart():
    @runs.remember
    def echo(text):
        return text * 1_000_000

    assert [echo(str(number))[:2] for number in range(10, 40)] == [str(n) for n in range(10, 40)]
    assert 0 < sum(key[1] == "echo" for key in runs._results) < 30


def test_compare_on_the_training_text_and_beyond(open_page):
    app = open_page("compare")
    assert list(app.dataframe[0].value["tokens"]) == [25, 28, 5, 15]
    app.button_group("measure").set_value("new").run()
    table = app.text_area("compare_text").set_value("low lowly").run().dataframe[0].value
    assert list(table["unknown"]) == [0, 0, 1, 0]
    table = app.button_group("measure").set_value("held-out").run().dataframe[0].value
    assert list(table["tokens"][:3]) == [9, 12, 2]  # " slower 🐢"
    assert list(table["round_trip"]) == [True, True, False, True]
    app.button_group("measure").set_value("new").run()
    assert not app.text_area("compare_text").set_value("").run().exception


@pytest.mark.usefixtures("models")
def test_production_tokenizers_join_when_asked(open_page):
    app = open_page("compare").toggle("compare_models").set_value(True).run()
    assert list(app.dataframe[0].value["tokenizer"][4:]) == ["GPT-2", "SmolLM2", "mBERT", "T5"]
    with patch("bpe.teach.limits.PRODUCTION_TEXT_BYTES", 27):
        assert len(app.run().dataframe[0].value) == 4
        assert "held-out end" in notices(app)
    app = open_page("languages").toggle("language_models").set_value(True).run()
    assert "unknown" in payloads(app, "figures")[0][3]["summary"]  # T5 has no Arabic


@pytest.mark.usefixtures("models")
def test_gpt2_on_encode_and_vocabulary(open_page):
    app = open_page("encode", tokenizer="gpt2", text="strawberry")
    assert payloads(app, "figures")[0][0]["sheet"]["symbols"] == [301, 1831, 8396]
    app.switch_page("pages/vocabulary.py").run()
    assert len(app.dataframe[0].value) == 50_256
    app.text_input("search").set_value("Ġthe").run()
    assert payloads(app, "figures")[0][0]["root"][0] == 262


def test_encode_starts_on_a_sentence_that_suits_the_example(open_page):
    app = open_page("encode", example="wonders")
    assert payloads(app, "figures")[0][0]["summary"].startswith("19 tokens")
    app.number_input("first_merges").set_value(0).run()
    assert payloads(app, "figures")[0][0]["summary"].startswith("25 tokens")


def test_decoding_names_a_bad_id_and_explains_part_of_a_character(open_page):
    app = open_page("encode").text_area("ids").set_value("257, 999").run()
    assert "Id 999 is not in this vocabulary" in notices(app)
    text = payloads(app.text_area("ids").set_value("[257 240 159]").run(), "figures")[-1][0]
    assert text["look"] == [["low", ""], ["F0 9F", "code"]]
    assert "part of a character" in text["note"]


def test_a_visitor_brings_parallel_texts(open_page):
    app = open_page("languages")
    for language, passage in (("english", "the house"), ("**Dutch**", "het huis is")):
        app.text_input("new_language").set_value(language)
        app.text_area("new_passage").set_value(passage)
        next(button for button in app.button if button.label == "Add").click().run()
    assert not app.exception
    assert app.selectbox[-1].options == ["English", "**Dutch**"]
    assert payloads(app, "figures")[0][0]["summary"].startswith("11 tokens")
