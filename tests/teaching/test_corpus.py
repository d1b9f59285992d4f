import pytest

import bpe
from bpe.teach import languages, limits
from bpe.teach.corpus import Corpus
from bpe.teach.examples import EXAMPLES
from bpe.teach.word_counts import read_word_counts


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


@pytest.mark.parametrize(
    ("name", "advice"), [("a.PDF", "paste"), ("a.docx", ".txt"), ("a.png", "image")]
)
def test_documents_and_images_are_refused_with_advice(name, advice):
    with pytest.raises(bpe.InputError, match=advice):
        Corpus.from_file(name, b"%PDF-1.4 in plain ASCII")


@pytest.mark.parametrize(
    ("at_limit", "past_limit", "cause"),
    [
        (("ab  " * 1_250_000, {}), ("ab  " * 1_250_000 + "a", {}), "5 MB"),
        (("a" * 1_500_000, {}), ("a" * 1_500_001, {}), "1,500,000"),
        (("é" * 800_000, {"base": "chars"}), ("é" * 800_000, {}), "1,600,000 base symbols"),
        (("a", {"max_merges": 50_000}), ("a", {"max_merges": 50_001}), "50,000"),
    ],
    ids=["bytes", "symbols", "symbols by base", "merges"],
)
def test_limits_are_exact(at_limit, past_limit, cause):
    limits.check_training(at_limit[0], bpe.Settings(**at_limit[1]))
    with pytest.raises(bpe.InputError, match=cause):
        limits.check_training(past_limit[0], bpe.Settings(**past_limit[1]))


def test_the_sample_texts_are_as_described():
    assert len(EXAMPLES["story"].read().split()) >= 1500
    assert set(EXAMPLES["dna"].read().strip()) == set("ACGT")
    assert " " not in EXAMPLES["japanese"].read()
    assert len(EXAMPLES["python-manual"].read()) > 300_000


def test_translations_line_up_and_the_passage_is_never_trained_on():
    passages, training = languages.built_in("passage"), languages.built_in("training")
    assert {len(text.splitlines()) for text in passages.values()} == {12}
    for language, passage in passages.items():
        assert not set(passage.splitlines()) & set(training[language].splitlines())


def test_training_on_a_language_lowers_its_price():
    passages, training = languages.built_in("passage"), languages.built_in("training")

    def hindi_tokens(*mix):
        tokenizer = languages.train_on([training[name] for name in mix], merges=300)
        prices = {each.language: each for each in languages.prices("bpe", tokenizer, passages)}
        assert prices["English"].relative == 1
        return prices["Hindi"].measurement.tokens

    assert hindi_tokens("English", "Hindi") < hindi_tokens("English") / 2
