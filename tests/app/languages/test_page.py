import pytest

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


def click(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def paste(app, text, box=0):
    return app.text_area[box].set_value(text).run()


def passages(app):
    return app.session_state["session"].stored_states["ParallelTexts"].passages


def test_an_added_tokenizer_gets_a_column_and_one_that_is_left_out_a_reason(open_page):
    app = open_page("languages", compared="trained:wordpiece")
    assert "your WordPiece" in set(charts(app)["Token cost by language"]["Tokenizer"])
    assert "Your BPE has no column" in words(app)
    assert "no column" not in words(open_page("languages", example="story"))


def test_undo_takes_back_each_change_in_turn(open_page):
    app = open_page("languages", languages="texts")
    app.selectbox[0].set_value("Thai").run()
    history = [passages(app)]
    for change in (
        lambda: paste(app, "ten\nlines"),
        lambda: click(app, "Remove this language"),
        lambda: paste(app, "My own English."),
        lambda: click(app, "Remove all languages"),
        lambda: click(app, "Back to the built-in texts"),
    ):
        history.append(passages(change()))
    assert [len(each) for each in history] == [13, 13, 12, 1, 0, 13]
    assert history[1] == history[0] | {"Thai": "ten\nlines"}
    for before in reversed(history[:-1]):
        assert passages(click(app, "Undo")) == before


@pytest.mark.parametrize("part", ["costs", "mix"])
def test_without_english_the_page_asks_for_it(open_page, part):
    app = click(open_page("languages", languages="texts"), "Remove all languages")
    app.button_group("languages_part").set_value(part).run()
    assert "Add an English passage" in words(app)


def test_a_visitor_brings_parallel_texts(open_page):
    app = click(open_page("languages", languages="texts"), "Remove all languages")
    paste(paste(app, "the house"), "the house", box=1)
    paste(app.text_input[0].set_value("**Dutch**").run(), "het huis is")
    app.button_group("languages_part").set_value("costs").run()
    app.selectbox("sort_by").set_value("byte").run()
    assert "Under byte, **Dutch** pays most: 11 tokens for what English says in 9." in words(app)
    app.button_group("languages_part").set_value("mix").run()
    assert "Their training texts contain some of the passage" in words(app)


@pytest.mark.usefixtures("models")
def test_an_opened_model_leads_and_its_unknown_tokens_are_flagged(open_page):
    said = words(open_page("languages", tokenizer="t5-small"))
    assert "Under T5" in said
    assert "It cannot spell all of " in said
    assert "⚠ marks lost text" in said
