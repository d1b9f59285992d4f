from unittest.mock import patch

import pytest

from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.recording.merging import record_training
from bpe_explorer.server import cache
from bpe_explorer.shell.view import PAGES
from tests.app.reading import corpus_box, notices, payloads
from tests.support import TURTLE


@pytest.mark.slow
@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_brings_its_conventions_and_source(open_page, name):
    app = open_page(example="cs336").menu_button("example").click(name).run()
    assert app.session_state["workspace"].scene.settings == EXAMPLES[name].settings
    assert payloads(app, "stepper")[0]["trace"]["outline"]["total"] >= 3


def test_an_empty_corpus_gets_advice(open_page):
    assert "Paste some text" in notices(corpus_box(open_page()).set_value("").run())


def test_a_refused_corpus_stays_in_the_box_after_train_and_leaves_the_earlier_one(open_page):
    app = corpus_box(open_page()).set_value("a" * 1_500_001).run()
    app.button("train").click().run()
    assert "the app takes 1,500,000" in notices(app)
    assert len(corpus_box(app).value) == 1_500_001
    assert app.session_state["workspace"].scene.corpus.text == TURTLE


def test_a_bad_link_opens_the_default_example_with_a_message(open_page):
    app = open_page(example="<img src=x>")
    assert "no example called '<img src=x>'" in notices(app)
    assert corpus_box(app).value == TURTLE


@pytest.mark.slow
def test_changing_page_keeps_the_corpus_and_never_retrains(open_page):
    cache.results.clear()
    with patch("bpe_explorer.corpus.training.record_training", wraps=record_training) as training:
        app = corpus_box(open_page()).set_value("banana bandana").run()
        for page in [*PAGES, "merges"]:
            assert not app.switch_page(f"pages/{page}.py").run().exception
    assert [call.args[0] for call in training.call_args_list].count("banana bandana") == 1
    assert corpus_box(app).value == "banana bandana"
