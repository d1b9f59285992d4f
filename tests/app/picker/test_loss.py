import pytest

import bpe
from bpe_explorer.picker.loss import find_loss


@pytest.mark.parametrize(
    ("settings", "text", "loss", "is_serious"),
    [
        (bpe.Settings(), "Ab\n", "nothing", False),
        (bpe.Settings("chars", "none"), "ab\n", "only whitespace", False),
        (bpe.Settings(split="words"), "a  b", "only whitespace", False),
        (
            bpe.Settings("chars", "none"),
            "abxy",
            "2 unknown tokens for 2 characters (“x”, “y”)",
            True,
        ),
        (bpe.Settings(lowercase=True), "Ab", "1 capital letter (“A”)", True),
        (bpe.Settings(strip_punctuation=True), "a, b,.", "3 characters (“,”, “.”)", True),
        (
            bpe.Settings("chars", "none"),
            "wxyzz",
            "5 unknown tokens for 5 characters (“z”, “w”, “x”, …)",
            True,
        ),
    ],
)
def test_a_loss_is_named(settings, text, loss, is_serious):
    tokenizer = bpe.train("abab", settings)
    found = find_loss(tokenizer, text, tokenizer.encode(text))
    assert (str(found), found.is_serious) == (loss, is_serious)


@pytest.mark.usefixtures("models")
def test_bert_loses_case_and_accents():
    bert = bpe.from_hub("bert-base-uncased")
    assert (
        str(find_loss(bert, "Café", bert.encode("Café")))
        == "1 capital letter (“C”) and 1 accent (“é”)"
    )


@pytest.mark.usefixtures("models")
def test_a_character_that_normalization_changes_is_named_even_if_it_is_invisible():
    t5, text = bpe.from_hub("t5-small"), "ﬁne ﬁsh a\u200db"
    assert (
        str(find_loss(t5, text, t5.encode(text)))
        == "2 Unicode-normalized characters (“ﬁ”) and 1 character (“⟨ZWJ⟩”)"
    )


@pytest.mark.usefixtures("models")
def test_one_unknown_token_may_hide_many_characters():
    t5, text = bpe.from_hub("t5-small"), "a 猫猫猫だ"
    assert (
        str(find_loss(t5, text, t5.encode(text))) == "1 unknown token for 4 characters (“猫”, “だ”)"
    )
