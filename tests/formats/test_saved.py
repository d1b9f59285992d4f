import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bpe
from bpe.alphabet import Alphabet
from bpe.tokenizer import BPETokenizer, Merge
from tests.support import DATA, TURTLE, WORKED, any_settings, corpora


def edited(**changes):
    return json.dumps(json.loads(bpe.train(TURTLE).to_json()) | changes)


@settings(max_examples=300)
@given(corpora, corpora, any_settings())
def test_whatever_was_trained_loads(corpus, text, chosen):
    trained = bpe.train(corpus, chosen)
    loaded = bpe.load(trained.to_json())
    assert (loaded.settings, loaded.merges) == (chosen, trained.merges)
    assert loaded.encode(text) == trained.encode(text)


def test_a_version_1_file_opens_whole():
    loaded = bpe.load((DATA / "wonders.v1.json").read_text(encoding="utf-8"))
    wonders = WORKED[1]
    [(text, tokens)] = wonders["encodes"].items()
    assert loaded.settings == bpe.Settings(**wonders["settings"])
    assert [merge.count for merge in loaded.merges] == [5, 3, 3, 3, 2]
    assert [loaded.token_bytes(token).decode() for token in loaded.encode(text)] == tokens


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (edited()[:-9], "cut off"),
        ("", "cut off"),
        ("[" * 100_000, "not JSON"),
        ("[]", "not saved by BPE Explorer"),
        (edited(version=3), "newer"),
        (edited(version="1"), "no format version"),
        (edited(settings={"base": "bytes"}), "settings are missing"),
        (edited(settings=None), "no settings"),
        (edited(characters="ab"), "lists characters"),
        (edited(merges=None), "no list of merges"),
        (edited(merges=[[1, 2]]), "merge 1 is not three whole numbers"),
        (edited(merges=[[1, 256, 2]]), "merge 1 uses an id not yet made"),
        (edited(merges=[[1, 2, 0]]), "impossible count"),
        (edited(merges=[[1, 2, 2], [1, 2, 2]]), "merge 2 repeats"),
        (edited(merges=[[2, 3, 2], [1, 2, 2], [257, 3, 2]]), "merge 3 nothing to join"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(bpe.InputError, match=cause):
        bpe.load(text)


@settings(max_examples=400)
@given(st.lists(st.tuples(st.integers(0, 50), st.integers(0, 50)), max_size=6))
def test_a_merge_list_loads_exactly_when_each_token_encodes_to_itself(choices):
    merges = [
        Merge(left % token, right % token, token, 2)
        for token, (left, right) in enumerate(choices, start=2)
    ]
    tokenizer = BPETokenizer(bpe.Settings(base="chars"), Alphabet("ab"), merges)
    if all(tokenizer.encode(tokenizer.decode([m.id])) == [m.id] for m in merges):
        assert bpe.load(tokenizer.to_json()).merges == tokenizer.merges
    else:
        with pytest.raises(bpe.InputError, match="inconsistent"):
            bpe.load(tokenizer.to_json())
