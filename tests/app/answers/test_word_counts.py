from collections import Counter

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe_explorer.answers.word_counts import read_word_counts
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.corpus.word_counts import word_table


def table(text):
    return word_table(read_word_counts(text).rows)


@pytest.mark.parametrize(
    "text",
    [
        "low 5\nlower 2",
        "low    5.0\nlower    2.0\ndtype: float64",
        "word\tcount\r\nlow\t5\r\nlower\t2\r\n\r\n",
        "sep=;\nword;count\nlow;5\nlower;2",
        "5 low\n2 lower",
        "      5 low\n      2 lower",
        "low: 5, lower: 2",
        "low 5 lower 2",
        "low,5\nlower;2",
        "low:5,lower:2",
        "low (5), lower (2).",
        "low ×5\nlower x 2",
        "5 × low\n2x lower",
        "1. low (5)\n2. lower - 2",
        "- low: 5 times; lower -> 2",
        "**low**: 5\n* `lower`: 2",
        "5 l o w\n2 l o w e r",
        "Exercise 2\nlow 5\nlower 2\nTotal 7",
        "Corpus: low 5, lower 2",
        "low 5 lower 2 Total 7",
        "low * 5\nlower：2",
        "{'low': 5, 'lower': 2}",
        '{\n  "low": 5,\n  "lower": 2\n}',
        '("low",5),("lower",2)',
        "('low', 5)\n((b'l', b'o', b'w', b'e', b'r'), 2)",
        '("l" "o" "w", 5), ("l" "o" "w" "e" "r", 2)',
        "(“low”, 5), (“lower”, 2)",
        "[(5, 'low'), (2, 'lower')]",
        "vocab = Counter({'low': 5, 'lower': 2})",
        "Out[4]: Counter({'low': 5,\n         'lower': 2})",
        "defaultdict(<class 'int'>, {'low': 5, 'lower': 2})",
        "defaultdict(int, {'low': 5, 'lower': 2})",
        "dict_items([('low', 5), ('lower', 2)])",
        "{(b'l', b'o', b'w'): 5, (b'l', b'o', b'w', b'e', b'r'): 2}",
        "word\nlow      5\nlower    2\nName: count, dtype: int64",
        "    word  count\n0    low      5\n1  lower      2",
        '"word","count"\n"low","5"\n"lower","2"',
        '"low","5"\n"lower","2"',
        "\ufeffrank;count;word;share\n1;5;low;71%\n2;2;lower;29%",
        "| word | frequency |\n|---|---|\n| low | 5 |\n| lower | 2 |\n| **Total** | 7 |",
        "| low | 5 |\n| lower | 2 |",
    ],
)
def test_a_table_is_read_as_it_is_printed(text):
    assert table(text)[:2] == ([("low", 5), ("lower", 2)], "")


@pytest.mark.parametrize(
    ("text", "marker"),
    [
        ("low </w> 5\nlower </w> 2", "</w>"),
        ("Token\tFrequency\nlow</w>\t5\nlower</w>\t2", "</w>"),
        ("{'l o w </w>': 5, 'l o w e r </w>': 2}", "</w>"),
        ("{('l', 'o', 'w</w>'): 5, ('l', 'o', 'w', 'e', 'r</w>'): 2}", "</w>"),
        ("l o w _ × 5\nl o w e r _ × 2", "_"),
        ("corpus\n5 l o w _\n2 l o w e r _", "_"),
        ("l o w · 5\nl o w e r · 2", "·"),
        ("l o w 5\nl o w e r </w> 2", "</w>"),
    ],
)
def test_a_marker_is_never_a_letter(text, marker):
    assert table(text)[:2] == ([("low", 5), ("lower", 2)], marker)


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("5 the\n3 1984", {"the": 5, "1984": 3}),
        ("the 5\n1984 3", {"the": 5, "1984": 3}),
        ("3 xenon\n2 x", {"xenon": 3, "x": 2}),
        ("low_ 5\nlower 2", {"low_": 5, "lower": 2}),
        ("3 x e n o n\n5 l o w", {"xenon": 3, "low": 5}),
        ("box 5\nfox 3", {"box": 5, "fox": 3}),
        ("the 1,200\ndon't 2\n(a), 3", {"the": 1200, "don't": 2, "(a),": 3}),
        ("The 5\ntotal 2\ntimes 3\nword 1", {"The": 5, "total": 2, "times": 3, "word": 1}),
        ("word 5\ncount 3\ntotal 2", {"word": 5, "count": 3, "total": 2}),
        ("if_ 1\na_b 2\nc 3", {"if_": 1, "a_b": 2, "c": 3}),
        ("word 5\ncount 2", {"word": 5, "count": 2}),
        ("猫 5\n犬 2", {"猫": 5, "犬": 2}),
        ('word,count\n"a,b",2', {"a,b": 2}),
    ],
)
def test_words_that_look_like_something_else(text, counts):
    assert table(text)[:2] == (list(counts.items()), "")


@given(
    st.dictionaries(
        st.text("abxé1", min_size=1).filter(lambda word: word[0] in "abé"),
        st.integers(1, 9999),
        min_size=2,
    ),
    st.sampled_from(
        [
            repr,
            lambda counts: repr(Counter(counts)),
            lambda counts: repr(pd.Series(counts)),
            lambda counts: pd.DataFrame(counts.items(), columns=["word", "count"]).to_csv(),
            lambda counts: "\n".join(f"{count} {word}" for word, count in counts.items()),
            lambda counts: ", ".join(f"{word}: {count:,}" for word, count in counts.items()),
        ]
    ),
)
def test_any_counts_come_back_from_any_form(counts, write):
    assert dict(table(write(counts)).counts) == counts


def test_words_in_our_notation_keep_their_space():
    read = table("2 ␣ n e w\n2 ␣ r e n e w\n1 s e t\n1 ␣ r e s e t")
    example = EXAMPLES["jurafsky-martin-renew"]
    assert (read.split, read.corpus().text) == ("space", " new new renew renew\nset reset")
    trained = bpe.train(read.corpus().text, example.settings, max_merges=8)
    made = [trained.token_bytes(merge.id) for merge in trained.merges[4:]]
    assert made == [b" new", b" renew", b"se", b"set"]
    assert table("ab × 2\n␣ab × 1").corpus().text == "ab\nab ab"


def test_a_table_becomes_a_corpus_and_lists_what_it_left_out():
    text = "Exercise 2\nlow 2\nnew 1\nTotal 3"
    assert table(text).corpus().text == "low low new"
    skipped = read_word_counts(text).skipped
    assert [(each.line, each.problem) for each in skipped] == [(1, "a heading"), (4, "the total")]
    assert "lower" in table("low</w> 5\nlower 2").note


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("low 5\nlower", "line 2"),
        ("low 5\n2 lower", "line 2"),
        ("l o w 5\nf o x 3", "line 2.*times"),
        ("low & 5 \\\\", "line 1"),
        ("low\nlower 2", "line 1"),
        ("low 5\nl o w e r", "line 2"),
        ("low 5\nNew York 2", "line 2"),
        ("low 5\nlower two", "line 2"),
        ("low 5\n...\nnew 2", "line 2"),
        ("word,count\nlow,five", "line 2"),
        ("word;count\nlow;1,5", "line 2"),
        ("low\0 5", "line 1"),
        ("low 2.5", "line 1"),
        ("{'New York': 2}", "line 1"),
        ("low -1", "line 1"),
        ("{'low': -1}", "line 1"),
        ("", "empty"),
        ("low 0", "Every count is 0"),
        ("low 999999999999", "5 MB"),
        ("␣low 999999999999", "5 MB"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(text, cause):
    with pytest.raises(bpe.InputError, match=cause):
        table(text).corpus()


@pytest.mark.parametrize(
    "text",
    [
        "word,count\nlow,5.0\nnew,1000.00",
        'word,count\nlow,5\nnew,"1,000"',
        "word;count\nlow;5,0\nnew;1000,0",
        "low\t5.00\nnew\t1000.0",
        "Homework 3\nword,count\nlow,5\nnew,1000",
        "Counts for week 3,\n,\nword,count\nlow,5\nnew,1000",
    ],
)
def test_a_table_reads_the_same_as_a_spreadsheet_saves_it(text):
    assert table(text).counts == [("low", 5), ("new", 1000)]


def test_a_title_with_no_header_under_it_is_named_as_the_cause():
    with pytest.raises(bpe.InputError, match=r"line 1 .*a title"):
        table("The words of our class\nlow 5\nnew 2")
