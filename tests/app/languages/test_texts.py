import pytest
from msgspec import json

from bpe.app.languages.choices import LanguageChoices
from bpe.app.languages.texts import ParallelTexts, built_in
from bpe.errors import InputError

FRENCH = "Chaque matin, ma voisine ouvre la fenêtre. " * 25


def test_translations_line_up_and_the_passage_is_never_trained_on():
    assert {len(each.passage.splitlines()) for each in built_in().values()} == {12}
    for passage, training in built_in().values():
        assert not set(passage.splitlines()) & set(training.splitlines())


def test_translations_leave_with_their_english_and_undo_brings_them_back():
    choices = LanguageChoices()
    choices.use_texts(choices.texts.adding("French", FRENCH))
    choices.use_texts(choices.texts.adding(" english ", "The house."))
    assert choices.texts.passages == {"English": "The house."}
    choices = json.decode(json.encode(choices), type=LanguageChoices)  # as after a reload
    choices.undo()
    assert list(choices.texts.passages) == [*built_in(), "French"]


def test_a_mended_typo_keeps_the_translations():
    english = "one two three four five six seven eight nine ten eleven"
    texts = ParallelTexts().adding("English", english + " twelv").adding("Dutch", "een twee drie")
    assert list(texts.adding("English", english + " twelve").passages) == ["English", "Dutch"]


def test_one_language_can_go_and_come_back():
    texts = ParallelTexts().without("Thai")
    assert set(built_in()) - set(texts.passages) == {"Thai"}
    assert texts.adding("thai", built_in()["Thai"].passage).languages["Thai"] == built_in()["Thai"]
    assert texts.adding("French", FRENCH).without("French") == texts


@pytest.mark.parametrize(
    ("name", "passage", "cause"),
    [
        ("French", "Bonjour", "cannot say the same"),
        ("French", FRENCH * 10, "cannot say the same"),
        (" ", FRENCH, "Give both"),
        ("x" * 25, FRENCH, "24 characters"),
    ],
    ids=["short", "long", "no name", "long name"],
)
def test_what_cannot_be_a_translation_is_refused(name, passage, cause):
    with pytest.raises(InputError, match=cause):
        ParallelTexts().adding(name, passage)
