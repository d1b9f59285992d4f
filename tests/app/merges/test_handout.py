from itertools import pairwise
from string import ascii_letters
from xml.etree import ElementTree

import pytest

from bpe import Settings
from bpe_explorer.merges.handout import PAGE, rows_of, to_latex, to_markdown, to_svg, why_none
from bpe_explorer.recording.merging import record_training, record_wordpiece
from tests.support import MARKUP, sample

ROWS = rows_of(record_training("aaa aaa b_", Settings("chars", "words", "_", max_merges=2)))


def test_each_row_marks_the_pair_where_it_is_merged():
    assert to_markdown(ROWS).splitlines() == [
        "| Merge | × 2 | × 1 |",
        "| --- | --- | --- |",
        r"| 1. a + a → aa | **a a** a \_ | b ⟨U+005F⟩ \_ |",
        r"| 2. aa + a → aaa | **aa a** \_ | b ⟨U+005F⟩ \_ |",
        r"| Result | aaa \_ | b ⟨U+005F⟩ \_ |",
    ]


def test_latex_needs_no_package():
    table = to_latex(ROWS)
    words = r"\fbox{a a} a \_\nextword{}b $\langle$U+005F$\rangle$ \_"
    assert rf"\step{{1. a + a $\to$ aa}}{{{words}}}" in table
    assert table.isascii()


def test_markup_stays_text_in_the_picture():
    rows = rows_of(record_training(MARKUP, Settings(min_count=1, max_merges=30)))
    picture = ElementTree.fromstring(to_svg(rows, "<b>\x01"))
    assert {element.tag.partition("}")[2] for element in picture} == {"path", "rect", "text"}
    assert picture[1].text == "<b> "


def test_a_run_that_is_cut_short_does_not_end_in_a_result():
    run = record_training(ascii_letters, Settings(min_count=1, max_merges=40))
    assert rows_of(run)[-1].merge == "After 30 of 40 merges"


def test_where_there_is_no_handout_the_reason_is_given():
    for text, reason in (sample("story.txt"), "would not fit a page"), ("abc", "has none"):
        run = record_training(text, Settings(max_merges=3))
        assert rows_of(run) == []
        assert reason in why_none(run)


def test_latex_writes_whole_words_and_says_that_it_is_a_fragment():
    table = to_latex(rows_of(record_wordpiece("hug hug bun", Settings("chars", "words"))))
    assert r"\step{Words}{hug~$\times$2\nextword{}bun~$\times$1}" in table
    assert table.startswith("% This is a fragment.")


@pytest.mark.parametrize(
    "text",
    [
        "the quick brown fox jumps over the lazy dog and then the cat",
        "吾輩は猫である。名前はまだ無い。吾輩は猫である。",
        "ab" * 55,
        "\u200b\u200d" * 16,
    ],
)
@pytest.mark.parametrize("base", ["bytes", "chars"])
def test_the_picture_holds_every_token_within_the_width_of_a_page(text, base):
    rows = rows_of(record_training(text, Settings(base, min_count=1)))
    picture = ElementTree.fromstring(to_svg(rows, "A long title " * 20))
    assert int(picture.get("width")) <= 700
    boxes = [(box, label) for box, label in pairwise(picture) if box.get("rx")]
    assert all(int(box.get("x")) + int(box.get("width")) <= PAGE for box, _ in boxes)
    tokens = (token for row in rows for word in row.words for group in word for token in group)
    assert "".join(label.text for _, label in boxes) == "".join(tokens)
