import json
from dataclasses import asdict, fields
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bpe
from bpe.formats import opening, saved
from bpe.merging.tokenizer import BPETokenizer
from bpe.model import Merge
from bpe.text.alphabet import Alphabet
from tests.support import DATA, TURTLE, WORKED, any_settings, corpora


def edited(tokenizer=None, **changes):
    return json.dumps(json.loads((tokenizer or bpe.train(TURTLE)).to_json()) | changes)


WITH_MARKER = bpe.train("ab", bpe.Settings("chars", "words", "_"))
WORDPIECE = bpe.train_wordpiece("ab")
UNIGRAM = bpe.train_unigram("ab", bpe.Settings(base="chars"), vocab_size=3)


@settings(max_examples=300)
@given(corpora, corpora, any_settings(may_join_marker=True))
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
        (edited(merges=[[1, 2, 2**63]]), "impossible count"),
        (edited(merges=[[-1, 2, 2]]), "id not yet made"),
        (edited(merges=[[256, 2, 2]]), "id not yet made"),
        (edited(version=0), "no format version"),
        (edited(bpe.train("aaaa", bpe.Settings(max_merges=0)), merges=[[1, 2, 2]]), "max_merges"),
        (edited(WITH_MARKER, merges=[[0, 2, 2], [3, 0, 2]]), "merge 2 crosses the end of a word"),
        (edited(WITH_MARKER, merges=[[2, 0, 2]]), "merge 1 crosses the end of a word"),
        (edited(WITH_MARKER, characters="ba"), "out of order"),
        (edited(WITH_MARKER, characters=None), "does not list its characters"),
        (edited(WORDPIECE, algorithm="morfessor"), "no algorithm"),
        (edited(WORDPIECE, unknown_id=None), "no unknown token"),
        (edited(WORDPIECE, unknown_id=99), "unknown_id"),
        (edited(WORDPIECE, merges=[]), "do not fit"),
        (edited(WORDPIECE, merges=[[1, 0, 1]]), "merge 1 does not spell"),
        (edited(UNIGRAM, vocabulary=["a", "a", "b"]), "listed twice"),
        (edited(UNIGRAM, vocabulary=["a", "猫", "b"]), "not made of its base symbols"),
        (edited(UNIGRAM, settings=asdict(bpe.Settings())), "lacks some of the bytes"),
        (edited(UNIGRAM, log_probs=[-1]), "one log_prob for each"),
        (edited(UNIGRAM, log_probs=[-1, 2, -1]), "log_probs"),
        ({"format": "bpe-explorer"}, "not dict. Pass it through json.dumps"),
        ("tokenizer.json", "Pass Path"),
        (Path("no such file"), "cannot be read"),
    ],
    ids=lambda value: str(value)[-20:],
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
        assert bpe.load(saved.to_json(tokenizer)).merges == tokenizer.merges
    else:
        with pytest.raises(bpe.InputError, match="inconsistent"):
            bpe.load(saved.to_json(tokenizer))


def test_the_newest_version_is_written_and_holds_every_setting():
    assert json.loads(bpe.train(TURTLE).to_json())["version"] == saved.NEWEST
    assert saved.SETTINGS_OF_VERSION[saved.NEWEST] == tuple(f.name for f in fields(bpe.Settings))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_opens_as_a_path_or_as_bytes(tmp_path, encoding):
    trained = bpe.train(TURTLE)
    path = tmp_path / "saved.json"
    for text in trained.to_json(), trained.to_huggingface():
        path.write_text(text, encoding=encoding)
        for source in path, path.read_bytes():
            assert bpe.load(source).encode(TURTLE) == trained.encode(TURTLE)


def test_a_limit_is_checked_before_the_merges_are():
    with pytest.raises(bpe.InputError, match="5 merges, and the limit is 4"):
        opening.load_within(edited(merges=[[0]] * 5), max_merges=4)
    spelled = 256 + len("lo" + "low" + "lowe" + " lowe")
    assert opening.load_within(edited(), max_merges=4, max_spelled=spelled).vocab_size == 260
    with pytest.raises(bpe.InputError, match="spell more"):
        opening.load_within(edited(), max_spelled=spelled - 1)


@pytest.mark.parametrize("base", ["bytes", "chars"])
def test_wordpiece_and_unigram_open_whole(base):
    chosen = bpe.Settings(base=base, special_tokens=["<s>"])
    for trained in (
        bpe.train_wordpiece(TURTLE, chosen),
        bpe.train_unigram(TURTLE, chosen, vocab_size=260),
    ):
        loaded = bpe.load(trained.to_json())
        assert (loaded.settings, loaded.merges) == (trained.settings, trained.merges)
        assert loaded.to_huggingface() == trained.to_huggingface()


def test_typed_marks_are_still_text_in_a_loaded_wordpiece():
    trained = bpe.train_wordpiece("ab ##b [UNK]", bpe.Settings(split="words", max_merges=0))
    loaded = bpe.load(trained.to_json())
    assert loaded.encode("##b [UNK]") == trained.encode("##b [UNK]")
    assert len(loaded.encode("##b [UNK]")) == 8
