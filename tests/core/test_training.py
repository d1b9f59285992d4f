import subprocess
import sys
from itertools import chain
from unittest.mock import patch

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

import bpe
from bpe.settings import CHOICES
from bpe.split import split_words
from tests import naive
from tests.support import ROOT, TURTLE, WORKED, any_settings, corpora

LOSSLESS_SPLITS = ["space", "gpt2", "gpt4", "gpt4o", "none"]


def spell(tokenizer, ids):
    return [tokenizer.token_bytes(token).decode() for token in ids]


@pytest.mark.parametrize("example", WORKED, ids=lambda example: example["name"])
def test_worked_example(example):
    tokenizer = bpe.train(example["corpus"], bpe.Settings(**example["settings"]))
    merges = [[*spell(tokenizer, (m.left, m.right)), m.count] for m in tokenizer.merges]
    assert merges == example["merges"]
    assert tokenizer.vocab_size == example["vocab_size"]
    for text, tokens in example["encodes"].items():
        assert spell(tokenizer, tokenizer.encode(text)) == tokens
    if "ids" in example:
        assert tokenizer.encode(example["corpus"]) == example["ids"]


@settings(max_examples=600)
@given(corpora, any_settings())
def test_agrees_with_the_naive_trainer_and_encodes_to_its_final_state(corpus, chosen):
    merges, states = naive.train(corpus, chosen)
    tokenizer = bpe.train(corpus, chosen)
    assert list(tokenizer.merges) == merges
    assert tokenizer.encode(corpus) == list(chain.from_iterable(states[-1]))


@given(st.text("abcdefgh", min_size=30), st.sampled_from(CHOICES["ties"]), st.integers(1, 12))
def test_single_pairs_that_cannot_win_may_be_dropped(corpus, ties, merges):
    chosen = bpe.Settings(ties=ties, min_count=1, max_merges=merges)
    assert list(bpe.train(corpus, chosen).merges) == naive.train(corpus, chosen)[0]


@given(corpora, corpora, any_settings())
def test_encoding_replays_the_merges_in_order(corpus, text, chosen):
    tokenizer = bpe.train(corpus, chosen)
    words = [tokenizer.alphabet.encode(word) for word in split_words(text, chosen)]
    for merge in tokenizer.merges:
        words = [naive.replace_pair(word, (merge.left, merge.right), merge.id) for word in words]
    assert tokenizer.encode(text) == list(chain.from_iterable(words))
    with patch("bpe.blocks.BLOCK", 16):  # as if the text were very long
        assert tokenizer.encode(text) == list(chain.from_iterable(words))


@pytest.mark.parametrize("split", LOSSLESS_SPLITS)
@given(corpus=corpora, text=st.text())
def test_lossless_settings_round_trip_any_text(split, corpus, text):
    tokenizer = bpe.train(corpus + text, bpe.Settings(split=split))
    assert tokenizer.decode(tokenizer.encode(text + corpus)) == text + corpus


@pytest.mark.parametrize("split", ["space", "words", "gpt2", "gpt4", "gpt4o", "none"])
@given(text=st.text(st.characters(max_codepoint=127)) | st.text("aB'sS12 \n\r/.\x1c"))
def test_ascii_text_splits_as_the_published_pattern_does(split, text):
    chosen = bpe.Settings(split=split)
    assert split_words(text, chosen) == regex.findall(bpe.train("", chosen).pattern, text)


def test_overlaps_are_counted_but_merged_left_to_right():
    tokenizer = bpe.train("aaaaa")
    assert tokenizer.merges[0].count == 4
    assert tokenizer.encode("aaaaa") == [256, 256, 97]


def test_only_gpt4o_keeps_hindi_vowel_marks_inside_a_word():
    words = {s: split_words("विकिपीडिया", bpe.Settings(split=s)) for s in ("gpt2", "gpt4", "gpt4o")}
    assert [len(each) for each in words.values()] == [10, 6, 1]


def test_the_marker_is_not_the_same_characters_in_the_text():
    tokenizer = bpe.train("a_ a_ a", bpe.Settings(base="chars", split="words", end_of_word="_"))
    assert tokenizer.decode(tokenizer.encode("a_a _ a_")) == "a_a _ a_"
    assert tokenizer.first(0).encode("_") == [0, 2]


def test_an_unseen_character_is_unknown():
    tokenizer = bpe.train("ab ab", bpe.Settings(base="chars", split="words"))
    assert tokenizer.encode("abc") == [2, -1]
    assert tokenizer.decode([2, -1]) == "ab<unk>"
    assert tokenizer.vocab_size == 3


def test_lowercasing_may_add_a_character():
    tokenizer = bpe.train("İ", bpe.Settings(base="chars", lowercase=True))
    assert tokenizer.decode(tokenizer.encode("İ")) == "i\u0307"


def test_part_of_a_character_decodes_as_the_replacement_character():
    assert bpe.train(TURTLE).decode([257, 240, 159]) == "low\ufffd"


def test_a_token_thousands_of_merges_deep_is_spelled():
    half = "".join(map(chr, range(0x4E00, 0x4E00 + 3000)))
    tokenizer = bpe.train(half * 2, bpe.Settings(base="chars", split="none", max_merges=50_000))
    assert bpe.load(tokenizer.to_json()).token_bytes(tokenizer.vocab_size - 1) == half.encode()


def test_progress_is_told_of_each_merge():
    calls = []
    bpe.train(TURTLE, bpe.Settings(max_merges=3), progress=lambda *call: calls.append(call))
    assert calls == [(1, 3), (2, 3), (3, 3)]


@pytest.mark.parametrize(
    "invalid",
    [
        {"base": "words"},
        {"split": None},
        {"ties": ["first"]},
        {"min_count": 0},
        {"max_merges": -1},
        {"max_merges": 2.5},
        {"max_merges": True},
        {"lowercase": "yes"},
        {"end_of_word": "_"},
        {"end_of_word": None},
        {"end_of_word": "\ud800", "split": "words"},
    ],
)
def test_an_invalid_setting_is_refused(invalid):
    with pytest.raises(bpe.InputError):
        bpe.Settings(**invalid)


def test_importing_the_core_loads_no_heavy_library():
    heavy = "{'pandas', 'streamlit', 'altair', 'tokenizers', 'huggingface_hub'}"
    program = f"import sys, bpe; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT).strip() == b"set()"
