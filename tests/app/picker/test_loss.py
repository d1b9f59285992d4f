import pytest

import bpe
from bpe_explorer.picker.loss import find_loss


@pytest.mark.parametrize(
    ("settings", "text", "loss", "is_serious"),
    [
        (bpe.Settings(), "Ab\n", "nothing", False),
        (bpe.Settings("chars", "none"), "ab\n", "only whitespace", False),
        (bpe.Settings(split="words"), "a  b", "only whitespace", False),
        (bpe.Settings("chars", "none"), "abxy", "2 unknown tokens", True),
        (bpe.Settings(lowercase=True), "Ab", "case", True),
        (bpe.Settings(strip_punctuation=True), "a, b", "some characters", True),
    ],
)
def test_a_loss_is_named(settings, text, loss, is_serious):
    tokenizer = bpe.train("abab", settings)
    found = find_loss(tokenizer, text, tokenizer.encode(text))
    assert (str(found), found.is_serious) == (loss, is_serious)


@pytest.mark.usefixtures("models")
def test_bert_loses_case_and_accents():
    bert = bpe.from_hub("bert-base-uncased")
    assert str(find_loss(bert, "Café", bert.encode("Café"))) == "case and accents"
