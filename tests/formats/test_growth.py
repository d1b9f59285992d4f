"""A small tokenizer.json must not be able to make a text huge."""

import base64
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bpe
from bpe.formats.huggingface.growth import MOST_GROWTH

MODEL = {"type": "BPE", "vocab": {"a": 0}, "merges": []}
BYTES = {"type": "ByteLevel", "add_prefix_space": True, "trim_offsets": False}
BERT = {"clean_text": False, "handle_chinese_chars": True, "lowercase": False}  # it needs no type
NFKC, LIGATURE = {"type": "NFKC"}, "\ufdfa"  # which it turns into 18 characters
APART = {"type": "FixedLength", "length": 1}
LISTS = {"normalizer": "normalizers", "pre_tokenizer": "pretokenizers", "decoder": "decoders"}


def replace(old, new, kind="String"):
    return {"type": "Replace", "pattern": {kind: old}, "content": new}


def metaspace(mark):
    return {"type": "Metaspace", "replacement": mark}


def table(longest):
    charsmap = (1024).to_bytes(4, "little") + bytes(1024) + b"a" * longest + b"\0"
    return {"type": "Precompiled", "precompiled_charsmap": base64.b64encode(charsmap).decode()}


def load(other=None, **parts):
    file = {name: {"type": "Sequence", LISTS[name]: steps} for name, steps in parts.items()}
    return bpe.load(json.dumps({"model": MODEL} | file | (other or {})))


TEMPLATE = {
    "type": "TemplateProcessing",
    "single": [{"SpecialToken": {"id": "s", "type_id": 0}}],
    "pair": [],
    "special_tokens": {"s": {"id": "s", "ids": [0] * 99, "tokens": ["a"] * 99}},
}
GROWING = {
    "bytes": {"normalizer": [BYTES] * 16},
    "bytes later": {"pre_tokenizer": [BYTES] * 16},
    "bytes in both": {"normalizer": [BYTES] * 2, "pre_tokenizer": [BYTES] * 2},
    "replacements": {"normalizer": [replace("a", "aa")] * 9},
    "empty matches": {"normalizer": [replace("", "a"), replace("b*", "a", "Regex")] * 5},
    "a ligature": {"normalizer": [replace(" ", LIGATURE), NFKC] * 3},
    "a long prefix": {"normalizer": [{"type": "Prepend", "prepend": "a" * 999}]},
    "no type": {"normalizer": [BERT] * 99},
    "marks": {"pre_tokenizer": [step for mark in "bcdefgh" for step in (APART, metaspace(mark))]},
    "a table": {"normalizer": [table(999)]},
    "tables": {"normalizer": [table(3)] * 9},
    "many steps": {"normalizer": [NFKC] * 999},
    "decoder": {"decoder": [replace("a", "aa")] * 30},
    "spaces in a decoder": {"decoder": [{"type": "BPEDecoder", "suffix": ""}] * 30},
    "template": {"other": {"post_processor": TEMPLATE}},
}


@pytest.mark.parametrize("kind", GROWING)
def test_a_pipeline_that_could_grow_a_text_is_refused_on_opening(kind):
    with pytest.raises(bpe.InputError, match="fill the memory"):
        load(**GROWING[kind])


@pytest.mark.parametrize("mark", ["continuing_subword_prefix", "end_of_word_suffix", "unk_token"])
def test_a_long_mark_that_each_character_could_get_is_refused(mark):
    with pytest.raises(bpe.InputError, match="more than 32 characters"):
        load({"model": MODEL | {"vocab": {"a" * 99: 0}, mark: "a" * 99}})


def test_the_longest_pipeline_of_a_published_model_opens():
    """It is ALBERT's and XLNet's."""
    steps = [replace("``", '"'), replace("''", '"'), {"type": "NFKD"}, {"type": "StripAccents"}]
    steps += [{"type": "Lowercase"}, table(18), replace(" {2,}", " ", "Regex")]
    assert load(normalizer=steps, pre_tokenizer=[metaspace("▁")]).model.algorithm == "BPE"


def test_replacements_that_are_allowed_take_only_so_long_a_text():
    opened = load(normalizer=[replace("a", "a" * 30)])
    assert opened.encode("aa") == [0] * 60
    for call in opened.encode, opened.normalize:
        with pytest.raises(bpe.InputError, match="so long a text"):
            call("a" * 200_000)


NORMALIZERS = [BYTES, BERT, NFKC, {"type": "NFD"}, {"type": "Lowercase"}, replace("猫", "½")]
NORMALIZERS += [replace("a", "🐢a"), replace(" ", "한"), {"type": "Prepend", "prepend": "猫"}]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(NORMALIZERS), max_size=5),
    st.lists(st.sampled_from([BYTES, APART, metaspace("▁"), metaspace("b")]), max_size=4),
    st.text("a 猫🐢", min_size=1, max_size=4),
)
def test_whatever_opens_stays_within_the_bound(normalizer, pre_tokenizer, text):
    try:
        opened = load(normalizer=normalizer, pre_tokenizer=pre_tokenizer)
    except bpe.InputError:
        return
    assert len("".join(opened.words(text))) <= MOST_GROWTH * len(text.encode())
