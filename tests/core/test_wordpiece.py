"""The WordPiece model, beside the `tokenizers` library."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import models

from bpe.wordpiece.model import WordPiece

COURSE = ["[UNK]", "b", "h", "p", "##g", "##n", "##s", "##u", "##gs", "hu", "hug"]
LETTERS = "aab#é🐢"


def model_of(spellings, **options):
    return WordPiece([each.encode() for each in spellings], unknown_id=0, **options)


def tried(model, word):
    return [(each.spelling.decode(), each.token is not None) for each in model.attempts(word)]


@given(
    st.lists(st.tuples(st.booleans(), st.text(LETTERS, min_size=1, max_size=4)), max_size=40),
    st.lists(st.text(LETTERS, min_size=1, max_size=7), min_size=5),
    st.sampled_from(["##", "é", ""]),
    st.integers(3, 8),
)
def test_ids_and_offsets_equal_the_librarys(tokens, words, prefix, longest):
    spellings = ["[UNK]", "a", prefix + "a", *(prefix * inside + text for inside, text in tokens)]
    spellings = list(dict.fromkeys(spellings))
    ours = model_of(spellings, prefix=prefix, longest_word=longest)
    theirs = models.WordPiece(
        {spelling: token for token, spelling in enumerate(spellings)},
        unk_token="[UNK]",
        continuing_subword_prefix=prefix,
        max_input_chars_per_word=longest,
    )
    for word in words:
        assert ours.cut(word) == [(*each.offsets, each.id) for each in theirs.tokenize(word)]
        attempts = list(ours.attempts(word))
        matched = [each.token for each in attempts if each.token is not None]
        finished = attempts and attempts[-1].token is not None
        assert ours.encode_word(word) == (matched if finished else [0])
        assert all(
            (each.spelling.decode() in spellings) == (each.token is not None) for each in attempts
        )


def test_attempts_go_from_the_whole_word_down_to_each_match():
    assert tried(model_of(COURSE), "bugs") == [
        *[("bugs", False), ("bug", False), ("bu", False), ("b", True)],
        *[("##ugs", False), ("##ug", False), ("##u", True)],
        ("##gs", True),
    ]


def test_a_word_that_cannot_be_finished_ends_in_a_failure():
    assert tried(model_of(COURSE), "hué")[-2:] == [("hu", True), ("##é", False)]


@pytest.mark.parametrize(
    ("word", "published", "as_text"),
    [("##s", ["##s"], ["#", "###", "##s"]), ("[UNK]s", ["[UNK]", "##s"], ["[", "##UNK]", "##s"])],
)
def test_typed_marks_can_be_taken_as_text(word, published, as_text):
    spellings = ["[UNK]", "#", "###", "##s", "[", "##UNK]"]
    for marks_are_text, expected in ((False, published), (True, as_text)):
        model = model_of(spellings, marks_are_text=marks_are_text)
        assert [spellings[token] for token in model.encode_word(word)] == expected
