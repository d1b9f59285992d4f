import unicodedata

import pytest

from bpe.settings import Settings
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.training import train_shared
from bpe_explorer.learn.bills import bills_verdict, measure_four, word_word_stats
from bpe_explorer.learn.sentence import FORMS, Lesson, bpe_prose, characters_prose, ratio_prose
from tests.support import TURTLE

BYTES, TEXTBOOK = FORMS.values()


def four(text):
    return measure_four(Corpus(text), Settings())


@pytest.mark.parametrize(
    ("text", "form", "said"),
    [
        ("I love my dog", BYTES, "nothing is merged. Repeat a word. Decoding gives"),
        ("low low", TEXTBOOK, "the 8 tokens of your sentence become 2. Decoding gives"),
        ("Low low", TEXTBOOK, "forgets your capitals."),
        ("low  low", TEXTBOOK, "forgets your exact spacing."),
        ("Low low ", TEXTBOOK, "forgets your capitals and exact spacing."),
    ],
)
def test_a_failed_round_trip_is_explained(text, form, said):
    assert said in bpe_prose(text, train_shared(Corpus(text), form))


def test_the_words_round_trip_is_explained_only_when_it_fails():
    assert "does not" in ratio_prose(4, four("a  b")[2])
    assert "does not" not in ratio_prose(3, four("a b")[2])


def test_the_bills_follow_the_sentence():
    assert "pays just what bytes pay" in bills_verdict(four("I love my dog"))
    # 260 against 256 rows, and 15² against 28² scores
    assert "1.6% more embedding parameters, and 71.3% less" in bills_verdict(four(TURTLE))


@pytest.mark.skipif(unicodedata.unidata_version != "14.0.0", reason="another Unicode")
def test_unicodes_count_leaves_out_the_controls():
    assert "Unicode 14.0 has 144,697 characters and 65 control" in characters_prose(four("a")[0])


def test_the_word_stats_and_its_plot_agree():
    word_stats = word_word_stats(Corpus("a a a b b c"))
    assert word_stats[:3] == (6, 3, 2)
    assert word_stats.growth.data.query("Tokenizer == 'word'").iloc[-1].tolist() == ["word", 6, 3]


def test_the_words_to_try_hold_one_that_the_sentence_lacks():
    assert Lesson("so lowly").words_to_try == "so lowly lowlyy"
