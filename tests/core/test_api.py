import pickle
from collections import Counter
from dataclasses import replace

import pandas as pd
import pytest

import bpe
from bpe.settings import PRESETS
from tests.support import TURTLE

TRAINED = bpe.train(TURTLE)
KINDS = {
    "bpe": TRAINED,
    "wordpiece": bpe.train_wordpiece(TURTLE),
    "unigram": bpe.train_unigram(TURTLE, vocab_size=14),
    "tokenizer.json": bpe.load(TRAINED.to_huggingface()),
    "rank file": bpe.from_tiktoken(TRAINED.to_tiktoken(), TRAINED.pattern),
}


@pytest.mark.parametrize("tokenizer", KINDS.values(), ids=KINDS)
class TestEveryKind:
    def test_reads_its_corpus_back(self, tokenizer):
        assert tokenizer.decode(tokenizer.encode(TURTLE)) == TURTLE
        assert (tokenizer.encode(""), tokenizer.decode([])) == ([], "")

    def test_writes_its_tokens(self, tokenizer):
        assert "".join(tokenizer.tokens("slowest")).replace("##", "") == "slowest"
        assert len(tokenizer.tokens(TURTLE)) == len(tokenizer.encode(TURTLE))

    def test_shows_itself_with_the_text_kept_as_text(self, tokenizer):
        html = tokenizer.show("low <img src=x>")._repr_html_()
        assert "low" in html
        assert "<img src=x>" not in html

    @pytest.mark.parametrize("token", [-1, 10**30, "a", 1.5, None])
    def test_names_an_id_outside_its_vocabulary(self, tokenizer, token):
        with pytest.raises(bpe.InputError, match=str(token)):
            tokenizer.decode([token])

    def test_its_ids_end_at_its_size(self, tokenizer):
        assert all(map(tokenizer.token_bytes, range(tokenizer.vocab_size)))
        with pytest.raises(bpe.InputError, match="No token has the id"):
            tokenizer.token_bytes(tokenizer.vocab_size)

    def test_locates_a_lone_surrogate(self, tokenizer):
        with pytest.raises(bpe.InputError, match="Character 5 is a lone surrogate"):
            tokenizer.encode("low \ud83d")

    def test_can_be_sent_to_another_process(self, tokenizer):
        copy = pickle.loads(pickle.dumps(tokenizer))
        assert copy.encode(TURTLE + "<s>") == tokenizer.encode(TURTLE + "<s>")


def test_each_kind_answers_for_itself():
    assert [kind.is_published for kind in KINDS.values()] == [False, False, False, True, True]
    assert [kind.is_byte_level for kind in KINDS.values()] == [True, False, False, True, True]
    assert [kind.name_in_file(3) for kind in KINDS.values()] == [None, None, None, "ă", None]
    for name in "bpe", "tokenizer.json", "rank file":
        assert KINDS[name].first(1).tokens("low") == ["lo", "w"]
        assert KINDS[name].first(4) is KINDS[name]
        assert (KINDS[name].merge_for(256)[:2], KINDS[name].merge_for(97)) == ((108, 111), None)
    wordpiece = KINDS["wordpiece"]
    assert b"".join(map(wordpiece.text_bytes, wordpiece.encode("slowest"))) == b"slowest"
    with pytest.raises(bpe.InputError, match="not WordPiece"):
        wordpiece.first(1)


def test_merges_and_log_probs_are_there_where_they_mean_something():
    assert [merge[:3] for merge in KINDS["tokenizer.json"].merges] == [
        m[:3] for m in TRAINED.merges
    ]
    assert KINDS["wordpiece"].token_bytes(KINDS["wordpiece"].merges[0].right).startswith(b"##")
    assert len(KINDS["unigram"].log_probs) == KINDS["unigram"].vocab_size == 14
    assert not hasattr(KINDS["wordpiece"], "log_probs")


HUGS = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
TRAINERS = [bpe.train, bpe.train_wordpiece, bpe.train_unigram]


@pytest.mark.parametrize("train", TRAINERS)
def test_a_mapping_is_word_counts_and_vocab_size_counts_every_token(train):
    options = {"base": "chars", "special_tokens": ["<s>"], "vocab_size": 12}
    counted, listed = (train(each, **options) for each in (HUGS, Counter(HUGS).elements()))
    assert counted.to_json() == listed.to_json()
    assert isinstance(counted, bpe.Tokenizer)
    assert counted.vocab_size == 12


def test_a_keyword_changes_only_what_it_names():
    usual = bpe.train_wordpiece(HUGS).settings
    assert bpe.train_wordpiece(HUGS, lowercase=True).settings == replace(usual, lowercase=True)
    assert bpe.train(HUGS, usual, ties="greatest").settings == replace(usual, ties="greatest")


def test_compare_takes_documents_and_no_token_crosses_them():
    table = bpe.compare(iter(["ab", "ab", "ab"])).set_index("tokenizer")
    assert list(table["tokens"]) == [6, 6, 3, 3]
    assert table["round_trip"].all()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: bpe.train("a", 500), "vocab_size=500"),
        (lambda: bpe.train("a").encode(b"x"), "read_text"),
        (lambda: bpe.train("a").decode(97), "list of ids"),
        (lambda: bpe.train("a", vocab_size=100), "256 or more"),
        (lambda: bpe.train("a", vocab_size=300, max_merges=3), "either"),
        (lambda: bpe.train_wordpiece("a", merges=3), "no setting called merges"),
        (lambda: bpe.train({"a": 0.5}), "whole number"),
        (lambda: bpe.compare(["a", 1]), "not int"),
    ],
)
def test_a_wrong_call_names_its_cause(call, cause):
    with pytest.raises(bpe.InputError, match=cause):
        call()


@pytest.mark.slow
@pytest.mark.parametrize("special_tokens", [(), ("</s>", "<pad>")])
@pytest.mark.parametrize("train", TRAINERS)
def test_transformers_opens_a_saved_folder_and_pads(tmp_path, train, special_tokens):
    from transformers import AutoTokenizer

    ours = train(HUGS, base="bytes", special_tokens=special_tokens, vocab_size=520)
    ours.save_pretrained(tmp_path / "new")
    theirs = AutoTokenizer.from_pretrained(tmp_path / "new")
    short, long = theirs(["hug", "hug a bun"], padding=True)["input_ids"]
    assert long == ours.encode("hug a bun")
    assert short == ours.encode("hug") + [theirs.pad_token_id] * (
        len(long) - len(ours.encode("hug"))
    )
    assert (theirs.eos_token, theirs.pad_token) == (special_tokens or ("<|endoftext|>",) * 2)
    assert len(theirs) == ours.vocab_size + (not special_tokens)


def test_a_presets_name_stands_for_its_settings():
    text = "low<|endoftext|>lower newest"
    assert bpe.train(text, "cs336").settings == PRESETS["cs336"]
    assert bpe.train(text, "cs336", max_merges=2).tokens("lower") == ["lo", "we", "r"]
    assert bpe.train_wordpiece(text, "hugging-face").settings.split == "words"
    assert bpe.compare(text, "minbpe-basic").tokens.iloc[-1] == 1
    with pytest.raises(bpe.InputError, match=r"'cs337' is neither .* cs336, minbpe-basic"):
        bpe.train(text, "cs337")


@pytest.mark.parametrize("merges", [-1, 1.5, "2", None])
def test_first_takes_only_a_number_of_merges(merges):
    ours = bpe.train(HUGS)
    for tokenizer in ours, bpe.load(ours.to_huggingface()), bpe.extend(ours.first(1), HUGS, 2):
        with pytest.raises(bpe.InputError, match="number of merges must be a whole number, 0 or"):
            tokenizer.first(merges)


def test_a_table_is_refused_and_its_column_is_taken():
    table = pd.DataFrame({"text": ["low lower", "lowest"]})
    for call in bpe.train, bpe.compare, lambda text: bpe.extend(bpe.train(""), text, 1):
        with pytest.raises(bpe.InputError, match="Pass its column"):
            call(table)
    assert bpe.train(table["text"]).merges == bpe.train(["low lower", "lowest"]).merges
