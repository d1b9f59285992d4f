import pytest

from tests.support import MARKUP, MULTILINGUAL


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
