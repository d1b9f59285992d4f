import math
import unicodedata

import pytest

import bpe
from tests.support import TURTLE

THE_FOUR = [
    bpe.CharacterTokenizer(),
    bpe.ByteTokenizer(),
    bpe.WordTokenizer(TURTLE),
    bpe.train(TURTLE),
]


def test_the_default_example():
    table = bpe.compare(TURTLE).to_dict("list")
    assert table.pop("vocab_size")[1:] == [256, 6, 260]
    assert table == {
        "tokenizer": ["character", "byte", "word", "bpe"],
        "tokens": [25, 28, 5, 15],
        "distinct_tokens": [9, 12, 5, 11],
        "compression_ratio": [28 / 25, 1, 28 / 5, 28 / 15],
        "unknown": [0, 0, 0, 0],
        "round_trip": [True] * 4,
    }


def test_the_character_vocabulary_is_unicodes_own_count():
    # Unicode's published totals leave out its 65 control characters.
    published = {"14.0.0": 144_697, "15.0.0": 149_186, "15.1.0": 149_813, "16.0.0": 154_998}
    characters = bpe.CharacterTokenizer()
    if unicodedata.unidata_version in published:
        assert characters.vocab_size == published[unicodedata.unidata_version] + 65
    else:
        assert characters.vocab_size > max(published.values())


def test_an_unseen_word_is_unknown_and_spoils_the_round_trip():
    table = bpe.compare(TURTLE, text="low lowly")
    assert list(table.unknown) == [0, 0, 1, 0]
    assert list(table.round_trip) == [True, True, False, True]


def test_the_ratio_counts_the_text_as_given_and_settings_affect_only_bpe():
    table = bpe.compare("A, B", bpe.Settings(split="words", strip_punctuation=True))
    assert list(table.compression_ratio) == [1, 1, 2, 2]
    assert list(table.round_trip) == [True, True, True, False]


def test_no_tokens_no_ratio():
    assert all(map(math.isnan, bpe.compare("").compression_ratio))


@pytest.mark.parametrize("tokenizer", THE_FOUR, ids=lambda each: type(each).__name__)
class TestEveryTokenizer:
    @pytest.mark.parametrize("token", [-1, 0xD800, 10**7, 10**30, "a", 1.5])
    def test_an_id_outside_the_vocabulary_is_named(self, tokenizer, token):
        with pytest.raises(bpe.InputError, match=str(token)):
            tokenizer.decode([token])
        with pytest.raises(bpe.InputError, match=str(token)):
            tokenizer.token_bytes(token)

    def test_a_lone_surrogate_is_located(self, tokenizer):
        with pytest.raises(bpe.InputError, match="Character 5 is a lone surrogate"):
            tokenizer.encode("low \ud83d")


def test_more_tokenizers_give_more_rows():
    more = {"mine": bpe.train("lowly lowly"), "bpe": bpe.train_wordpiece("low")}
    table = bpe.compare(TURTLE, text="lowly", tokenizers=more)
    assert list(table.tokenizer[3:]) == ["bpe", "mine", "bpe"]
    assert list(table.tokens[3:]) == [3, 1, 1]
    assert list(table.unknown[3:]) == [0, 0, 1]
