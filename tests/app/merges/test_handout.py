from xml.etree import ElementTree

from bpe import Settings
from bpe_explorer.merges.handout import rows_of, to_latex, to_markdown, to_svg
from bpe_explorer.recording.merging import record_training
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
    assert r"1. a + a $\to$ aa & \fbox{a a} a \_ & b $\langle$U+005F$\rangle$ \_ \\" in table
    assert table.isascii()


def test_markup_stays_text_in_the_picture():
    rows = rows_of(record_training(MARKUP, Settings(min_count=1, max_merges=30)))
    picture = ElementTree.fromstring(to_svg(rows, "<b>\x01"))
    assert {element.tag.partition("}")[2] for element in picture} == {"rect", "text"}
    assert picture[1].text == "<b> "


def test_a_long_corpus_has_no_handout():
    assert rows_of(record_training(sample("story.txt"), Settings(max_merges=3))) == []
