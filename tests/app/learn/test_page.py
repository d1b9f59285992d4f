from pathlib import Path

import pytest

import bpe.textbook
from bpe_explorer.learn.view import merging
from bpe_explorer.picker import published
from tests.app.reading import bars, notices, payloads
from tests.support import MARKUP, MULTILINGUAL

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def no_hub(monkeypatch):
    monkeypatch.setattr(published, "known", lambda name: "The hub is out of reach.")


def prose(app):
    return " ".join(element.value for element in app.markdown)


@pytest.mark.parametrize("sentence", ["", "a", MARKUP, MULTILINGUAL, "x" * 400], ids=len)
def test_the_lesson_takes_any_sentence(open_page, sentence):
    app = open_page("learn").text_input("sentence").set_value(sentence).run()
    assert not app.exception
    assert "**x**" not in prose(app)


def test_without_the_hub_the_lesson_has_its_stepper_and_the_real_source(open_page):
    app = open_page("learn")
    assert notices(app) == "The hub is out of reach."
    assert len(payloads(app, "stepper")) == 1
    assert app.code[0].value == Path(bpe.textbook.__file__).read_text(encoding="utf-8").strip()


def test_the_whole_lesson_is_drawn_before_the_hub_is_asked(open_page, monkeypatch):
    events = []
    monkeypatch.setattr(published, "known", lambda name: None)
    monkeypatch.setattr(published, "attempt", lambda name: events.append("hub") or "Too slow.")
    monkeypatch.setattr(merging, "show_close", lambda: events.append("close"))
    assert notices(open_page("learn")) == "Too slow."
    assert events == ["close", "hub"]


def test_the_lesson_follows_the_sentence(open_page):
    app = open_page("learn").text_input("sentence").set_value("né né").run()
    app.button_group("bills").set_value(True).run()
    app.select_slider[0].set_value(64).run()
    assert "7 ÷ 2 = 3.50" in prose(app)
    assert "In 2 merges, the 7 tokens of your sentence become 3." in prose(app)
    assert bars(app, "Embedding parameters")["byte"] == 256 * 64
    assert bars(app, "Attention scores")["byte"] == 7**2
