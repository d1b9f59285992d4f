import pytest

from tests.app.reading import payloads

pytestmark = pytest.mark.slow


def test_the_page_opens_sorted_on_a_tokenizer_that_shows_the_effect(open_page):
    heat_map = payloads(open_page("languages"), "charts")[0][0]
    *others, english = heat_map["rows"]
    ratios = [float(row["cells"][0]["text"].removesuffix("×")) for row in others]
    assert ratios == sorted(ratios, reverse=True)
    assert (others[0]["name"], english["name"]) == ("Hindi", "English")
    assert ratios[0] > 5
    assert ratios[-1] > 1.5


def test_a_visitor_brings_parallel_texts(open_page):
    app = open_page("languages").button_group("languages_part").set_value("texts").run()
    for name, passage in (("english", "the house"), ("**Dutch**", "het huis is")):
        app.text_input[0].set_value(name)
        app.text_area[0].set_value(passage)
        next(button for button in app.button if button.label == "Add").click().run()
    app.button_group("languages_part").set_value("prices").run()
    app.selectbox("shown_tokenizer").set_value("byte").run()
    assert payloads(app, "charts")[0][0]["title"] == (
        "Under byte, **Dutch** pays most: 11 tokens for what English says in 9."
    )
    assert not app.button_group("languages_part").set_value("mix").run().exception


@pytest.mark.usefixtures("models")
def test_an_opened_model_leads_and_its_unknown_tokens_are_flagged(open_page):
    heat_map = payloads(open_page("languages", tokenizer="t5-small"), "charts")[0][0]
    assert heat_map["title"].startswith("Under T5")
    assert "Arabic" in heat_map["summary"]
