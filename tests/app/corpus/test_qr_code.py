import pytest
from streamlit.testing.v1 import AppTest

from bpe_explorer.corpus.view import share
from tests.app.reading import notices


def draw(link):
    from bpe_explorer.corpus.view.qr_code import show_qr_code

    show_qr_code(link)


@pytest.mark.parametrize(
    ("link", "warning", "codes"),
    [
        ("https://bpe.example.org/?step=2", "", 1),
        ("http://localhost.example.org/", "", 1),
        ("http://localhost:8501/", "Only this computer", 1),
        ("http://127.0.0.1:8501/", "Only this computer", 1),
        ("http://[::1]:8501/", "Only this computer", 1),
        ("https://bpe.example.org/?text=" + "a" * 850, "This link is too long", 0),
    ],
)
def test_a_code_that_a_phone_could_not_use_says_why(link, warning, codes):
    app = AppTest.from_function(draw, args=(link,), default_timeout=60).run()
    assert not app.exception
    said = notices(app) + "".join(caption.value for caption in app.caption)
    assert warning in said if warning else not said
    assert len(app.image) == codes


def test_the_code_keeps_the_step_and_the_hidden_answer_but_not_projector(open_page, monkeypatch):
    links = []
    monkeypatch.setattr(share, "show_qr_code", links.append)
    app = open_page(step="2", projector="true", hide_answer="true")
    app.session_state["popover_share"] = True
    assert "projector=true" in app.run().code[0].value
    assert links[-1].endswith("?example=turtle&step=2&hide_answer=true")
