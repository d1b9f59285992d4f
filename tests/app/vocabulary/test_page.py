import pytest

from bpe_explorer.vocabulary.wall import VIEWS
from tests.app.reading import notices, payloads

pytestmark = pytest.mark.slow


def test_a_search_with_no_match_draws_no_tree(open_page):
    app = open_page("vocabulary", example="story").text_input("search").set_value("*zz*").run()
    assert notices(app) == "No token matches “*zz*”."
    assert not payloads(app, "portrait")


def test_a_handful_of_tokens_has_no_search_unless_a_link_brings_one(open_page):
    assert not open_page("vocabulary").text_input
    emptied = open_page("vocabulary", search="lo").text_input("search").set_value("").run()
    assert len(emptied.text_input) == 1


@pytest.mark.usefixtures("models")
def test_gpt2_has_its_special_token_too(open_page):
    assert open_page("vocabulary", tokenizer="gpt2").markdown[0].value == (
        "It has 50,257 tokens: 50,000 learned, 256 base symbols, 1 reserved."
    )


@pytest.mark.parametrize("algorithm", ["bpe", "wordpiece", "unigram"])
def test_every_view_shows_its_first_token_for_every_algorithm(open_page, algorithm):
    app = open_page("vocabulary", example="story", algorithm=algorithm)
    for view in list(VIEWS)[2:]:
        app.button_group("vocabulary_view").set_value(view).run()
        [wall], [[portrait]] = payloads(app, "wall"), payloads(app, "portrait")
        assert portrait["root"][0] == wall["chosen"] == wall["tokens"][0][0]
