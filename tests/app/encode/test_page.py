import pytest

from tests.app.reading import notices, payloads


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
