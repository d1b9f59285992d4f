import pytest
from msgspec import json

from bpe.errors import InputError
from bpe_explorer.languages.texts import Language, ParallelTexts, built_in


def test_translations_line_up_and_the_passage_is_never_trained_on():
    assert {len(each.passage.splitlines()) for each in built_in().values()} == {12}
    for _, passage, training in built_in().values():
        assert not set(passage.splitlines()) & set(training.splitlines())


ENGLISH, DUTCH = Language("English", "The huose."), Language("Dutch", "Het huis.")


def test_a_typo_is_mended_and_training_text_is_added_with_nothing_lost():
    texts = ParallelTexts()
    texts.use_rows([DUTCH, ENGLISH, Language("Unfinished")])
    texts.use_rows([DUTCH._replace(training="de"), ENGLISH._replace(passage="The house.")])
    texts = json.decode(json.encode(texts), type=ParallelTexts)  # as after a reload
    assert list(texts.languages.values()) == [
        ("English", "The house.", ""),
        ("Dutch", "Het huis.", "de"),
    ]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([DUTCH], "English passage has to stay"),
        ([ENGLISH, DUTCH, DUTCH], "already a row called Dutch"),
        ([ENGLISH, DUTCH._replace(name="x" * 25)], "24 characters"),
        ([ENGLISH, *[Language()] * 24], "24 languages"),
    ],
)
def test_a_refused_edit_leaves_the_table_as_it_was(rows, cause):
    texts = ParallelTexts()
    with pytest.raises(InputError, match=cause):
        texts.use_rows(rows)
    assert texts.languages == built_in()
