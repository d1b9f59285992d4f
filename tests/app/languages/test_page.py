import pytest

from bpe_explorer.languages.texts import Language
from tests.app.reading import charts, words

pytestmark = pytest.mark.slow


def test_the_page_opens_sorted_on_a_tokenizer_that_shows_the_effect(open_page):
    cells = charts(open_page("languages"))["Token cost by language"]
    assert list(cells["Tokenizer"].unique()) == ["English BPE", "byte", "character"]
    column = cells[cells["Tokenizer"] == "English BPE"]
    languages, ratios = list(column["Language"]), list(column["Times English"])[:-1]
    assert ratios == sorted(ratios, reverse=True)
    assert (languages[0], languages[-1]) == ("Hindi", "English")
    assert ratios[0] > 5
    assert ratios[-1] > 1.5


def test_a_visitor_brings_parallel_texts(open_page):
    app = open_page("languages").button_group("languages_part").set_value("texts").run()
    rows = [Language("English", "the house", "the house"), Language("**Dutch**", "het huis is")]
    app.session_state["session"].stored_states["ParallelTexts"].use_rows(rows)
    app.button_group("languages_part").set_value("costs").run()
    app.selectbox("shown_sort_by").set_value("byte").run()
    assert "Under byte, **Dutch** pays most: 11 tokens for what English says in 9." in words(app)
    app.button_group("languages_part").set_value("mix").run()
    assert "Their training texts contain some of the passage" in words(app)


@pytest.mark.usefixtures("models")
def test_an_opened_model_leads_and_its_unknown_tokens_are_flagged(open_page):
    said = words(open_page("languages", tokenizer="t5-small"))
    assert "Under T5" in said
    assert "unknown: " in said
    assert "⚠ marks unknown tokens" in said
