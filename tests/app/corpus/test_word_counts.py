import pytest

import bpe
from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.word_counts import read_word_counts


@pytest.mark.parametrize(
    "table",
    [
        "low 5\nlower 2",
        "word\tcount\r\nlow\t5\r\nlower\t2\r\n\r\n",
        "5 low\n2 lower",
        "low: 5, lower: 2",
        "low,5\nlower;2",
        "{'low': 5, 'lower': 2}",
        '("low", 5), ("lower", 2)',
        "| word | frequency |\n|---|---|\n| low | 5 |\n| lower | 2 |",
        "low ×5\nlower x 2",
        "low:5,lower:2",
        '("low",5),("lower",2)',
        "vocab = Counter({'low': 5, 'lower': 2})",
        "Token\tFrequency\nlow</w> 5\nlower</w> 2",
        "1. low (5)\n2. lower - 2",
        "- low: 5 times; lower -> 2",
        "5 l o w\n2 l o w e r",
        "{'l o w </w>': 5, 'l o w e r </w>': 2}",
    ],
)
def test_a_table_is_read_as_textbooks_print_it(table):
    assert read_word_counts(table)[0] == [("low", 5), ("lower", 2)]


def test_a_table_becomes_a_corpus():
    assert Corpus.from_counts([("low", 2), ("new", 1)]).text == "low low new"
    assert read_word_counts("the 1,200\ndon't 2\n(a), 3") == (
        [("the", 1200), ("don't", 2), ("(a),", 3)],
        "",
    )
    assert [read_word_counts(table)[1] for table in ("l o w </w> 5", "low_ 5", "a_ 5\nb 1")] == [
        "</w>",
        "_",
        "",
    ]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("low 5\nlower", "Line 2"),
        ("low 2.5", "Line 1"),
        ("low -1", "Line 1"),
        ("", "empty"),
        ("low 999999999999", "5 MB"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(table, cause):
    with pytest.raises(bpe.InputError, match=cause):
        Corpus.from_counts(read_word_counts(table)[0])
