from unittest.mock import patch

import pytest

from tests.app.reading import notices, payloads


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
    with patch("bpe.app.server.limits.PRODUCTION_TEXT_BYTES", 27):
        assert len(app.run().dataframe[0].value) == 4
        assert "held-out end" in notices(app)
    app = open_page("languages").toggle("language_models").set_value(True).run()
    assert "unknown" in payloads(app, "figures")[0][3]["summary"]  # T5 has no Arabic
