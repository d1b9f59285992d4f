import pytest

from bpe.comparison import Measurement
from bpe_explorer.compare.scores import Score, score_table, verdict
from bpe_explorer.compare.texts import Texts, word_count
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.picker.loss import WHITESPACE, Loss
from tests.support import sample


def scored(name, tokens, loss=Loss(), size=10):  # noqa: B008
    return Score("", Measurement(name, tokens, size, 5, 1, 0, True), loss)


BYTE = scored("byte", 30, size=256)


def test_a_tokenizer_that_loses_text_never_wins():
    assert verdict([BYTE, scored("word", 5, Loss(2)), scored("BPE", 20)]) == (
        "Without losing text, BPE needs the fewest tokens: 20.",
        "",
    )


def test_where_all_lose_text_or_one_stands_alone_the_verdict_says_so():
    bert, t5 = scored("BERT", 5, Loss(1)), scored("T5", 6, Loss(1))
    assert verdict([bert, t5])[0] == "Each of these tokenizers loses text, so none of them wins."
    assert verdict([t5]) == ("The T5 tokenizer needs 6 tokens, but it loses text.", "")
    assert verdict([BYTE]) == ("The byte tokenizer needs 30 tokens.", "")


def test_an_extension_is_set_against_its_start_only_while_that_is_whole_and_in_view():
    old, new = scored("BPE", 20), scored("SuperBPE", 15, size=13)._replace(start="BPE")
    claim = "With 3 new tokens for BPE, this text falls from 20 tokens to 15 (25.0% fewer)."
    assert verdict([BYTE, old, new]) == (claim, "")
    for others in [BYTE], [old._replace(cut="1 of 2 merges")]:
        assert "SuperBPE needs the fewest tokens: 15." in verdict([*others, new])[0]


def test_whitespace_alone_does_not_disqualify():
    assert verdict([BYTE, scored("XLM-R", 5, Loss(changes=(WHITESPACE,)))]) == (
        "Without losing more than whitespace, XLM-R needs the fewest tokens: 5.",
        "",
    )


def test_a_tie_names_all_and_a_win_for_word_has_its_caveat():
    assert verdict([scored("character", 30), BYTE, scored("BPE", 30)]) == (
        "Without losing text, character, byte and BPE tie for the fewest tokens: 30.",
        "",
    )
    assert "only while it meets no new word" in verdict([BYTE, scored("word", 5)])[1]


def test_nobody_wins_on_no_text():
    assert verdict([scored("byte", 0)])[0] == "There is no text to measure."


@pytest.mark.parametrize(
    "language", ["english", "finnish", "hindi", "korean", "thai", "chinese", "japanese"]
)
def test_tokens_per_word_are_given_only_where_spaces_part_the_words(language):
    text = Corpus(sample(f"languages/passage/{language}.txt"))
    table = score_table([BYTE], Texts(text, text, "a.txt"), 1)
    if language in ("thai", "chinese", "japanese"):
        assert word_count(text) is None
        assert "Tokens per word" not in table
    else:
        assert table["Tokens per word"][0] == 30 / len(text.text.split())
