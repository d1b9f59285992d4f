from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe.settings import PRESETS
from bpe.text.split import PATTERNS
from bpe.textbook_splitting import GPT2, decode, encode, train
from tests.support import MULTILINGUAL, sample

END = "<|endoftext|>"
SPLITS = {"cs336": GPT2, "minbpe-regex": PATTERNS["gpt4"], "minbpe-basic": PATTERNS["none"]}
pieces = st.sampled_from([*"aab  1.\né🐢|>", "'s", "'LL", "1234", "endoftext", END])
texts = st.lists(pieces, max_size=30).map("".join)


def compare(corpus, text, preset, special_tokens, max_merges):
    # The textbook has one rule for ties, and stops when no pair occurs twice.
    settings = replace(PRESETS[preset], ties="first", min_count=2, special_tokens=special_tokens)
    tokenizer = bpe.train(corpus, settings, max_merges=max_merges)
    merges = train(corpus, max_merges, SPLITS[preset], special_tokens)
    assert list(merges.items()) == list(tokenizer.model.rules.items())
    ids = encode(text, merges, SPLITS[preset], special_tokens)
    assert ids == tokenizer.encode(text, special_tokens=True)
    assert decode(ids, merges, special_tokens) == text
    return merges


@given(texts, texts, st.sampled_from(list(SPLITS)), st.sampled_from([[], [END], [END, END * 2]]))
def test_it_agrees_with_the_library(corpus, text, preset, special_tokens):
    compare(corpus * 2, corpus + text, preset, special_tokens, 30)


@pytest.mark.parametrize("preset", SPLITS)
def test_it_agrees_with_the_library_on_prose(preset):
    corpus = (sample("story.txt")[:2000] + MULTILINGUAL * 2).replace("\n\n", END)
    assert len(compare(corpus, corpus[-600:], preset, [END], 150)) == 150


def test_its_pattern_is_gpt2s():
    assert PATTERNS["gpt2"] == GPT2
