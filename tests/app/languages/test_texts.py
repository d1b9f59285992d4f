import pytest
from msgspec import json

from bpe.errors import InputError
from bpe_explorer.languages.texts import Language, ParallelTexts, built_in


def test_translations_line_up_and_the_passage_is_never_trained_on():
    assert {len(each.passage.splitlines()) for each in built_in().values()} == {12}
    for _, passage, training in built_in().values():
        assert not set(passage.splitlines()) & set(training.splitlines())


ENGLISH, DUTCH = Language("English", "The house."), Language("Dutch", "Het huis.")


def test_ones_own_english_is_never_compared_with_our_passages():
    texts = ParallelTexts()
    texts.edited = texts.with_language(DUTCH)
    assert len(texts.passages) == 14
    assert "have to say the same" in texts.provenance
    texts.edited = texts.with_language(ENGLISH)
    texts = json.decode(json.encode(texts), type=ParallelTexts)  # as after a reload
    assert texts.passages == {"English": "The house.", "Dutch": "Het huis."}


def test_a_language_trains_on_its_own_text_or_else_on_ours():
    texts = ParallelTexts([ENGLISH, DUTCH, Language("Hindi", "घर", "मेरा"), Language("Thai")])
    assert texts.training_texts == {"English": built_in()["English"].training, "Hindi": "मेरा"}


@pytest.mark.parametrize(
    ("language", "cause"),
    [
        (DUTCH._replace(name="x" * 25), "24 characters"),
        (DUTCH._replace(name="a,b"), "no comma"),
        (DUTCH._replace(training="x" * 20_001), "has 20,001 characters"),
        (DUTCH, "room for 24 languages"),
    ],
)
def test_a_refusal_names_its_cause(language, cause):
    texts = ParallelTexts([Language(f"Language {number}", "a") for number in range(23)])
    with pytest.raises(InputError, match=cause):
        texts.with_language(language)


def test_another_english_passage_leaves_the_training_texts_and_can_be_taken_back():
    texts, ours = ParallelTexts(), built_in()
    texts.edited = texts.with_language(ours["Finnish"]._replace(training="oma teksti"))
    texts.edited = texts.with_language(ours["English"]._replace(passage="My own passage."))
    assert texts.rows["Finnish"] == ("Finnish", "", "oma teksti")
    texts.edited = texts.with_language(texts.rows["Finnish"]._replace(passage="Oma kappale."))
    assert texts.training_texts["Finnish"] == "oma teksti"
    texts.edited = texts.with_language(ours["English"])
    assert texts.passages["Thai"] == ours["Thai"].passage
