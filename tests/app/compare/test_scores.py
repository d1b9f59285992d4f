from bpe.comparison import Measurement
from bpe_explorer.compare.scores import Score, trade_off, verdict
from bpe_explorer.picker.loss import WHITESPACE, Loss


def scored(name, tokens, loss=Loss(), on_new_text=Loss(), size=10):  # noqa: B008
    return Score("", Measurement(name, tokens, size, 5, 1, 0, True), loss, None, on_new_text)


BYTE = scored("byte", 30, size=256)


def test_a_tokenizer_that_loses_text_never_wins_and_its_loss_is_named():
    for word, lost in (
        (scored("word", 5, Loss(2, ("case",))), "2 unknown tokens and case"),
        (scored("word", 5, on_new_text=Loss(1)), "1 unknown token on new text"),
    ):
        assert verdict([BYTE, word, scored("BPE", 20)]) == (
            "Without losing text, BPE needs the fewest tokens: 20.",
            f"The word tokenizer needs only 5, but it loses text: {lost}.",
        )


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
    assert verdict([scored("byte", 0)]) == ("There is no text to measure.", "")


def test_the_trade_off_is_given_in_parameters():
    assert trade_off([BYTE, scored("word", 5)], 100).endswith("1,000 for word to 25,600 for byte.")
