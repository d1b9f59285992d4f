"""Small files of every kind, against the `tokenizers` library."""

import json
import sys
from functools import cache
from unittest.mock import patch

import pytest
import tokenizers
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import AddedToken, Regex, decoders, models, normalizers, processors, trainers
from tokenizers import pre_tokenizers as splits

import bpe
from bpe.formats.huggingface import worker
from bpe.stages import stages
from tests.support import MULTILINGUAL, sample

FRAGMENTS = ["the", " the", "ing", "a", "e", "t", " ", "  ", "\n", "T", "é", "e\u0301", "🐢", "猫"]
FRAGMENTS += ["<s>", "<mask>", "<unk>", "##", "▁", "12", ".", "'s", "\x04", "Ġ", "<0x41>", "ﬁ"]
texts = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=2), max_size=14).map("".join)

SPECIAL = ["<unk>", "<s>", AddedToken("<mask>", lstrip=True, special=True)]
BYTES = [f"<0x{byte:02X}>" for byte in range(256)]
LLAMA_DECODER = [decoders.Replace("▁", " "), decoders.ByteFallback(), decoders.Fuse()]


def trained(model, trainer, split, normalizer=None, decoder=None, **options):
    theirs = tokenizers.Tokenizer(model)
    theirs.normalizer, theirs.pre_tokenizer, theirs.decoder = normalizer, split, decoder
    teacher = trainer(vocab_size=300, special_tokens=SPECIAL, show_progress=False, **options)
    theirs.train_from_iterator([sample("story.txt"), "é  é   é"], teacher)
    theirs.add_tokens(["  ", AddedToken("ing", single_word=True)] * isinstance(model, models.BPE))
    return json.loads(theirs.to_str())


def byte_level():
    """Only the story's bytes, and special tokens first."""
    split = splits.Sequence([splits.Digits(individual_digits=True), splits.ByteLevel()])
    return trained(
        models.BPE(), trainers.BpeTrainer, split, normalizers.NFC(), decoders.ByteLevel()
    )


def llama(fallback=BYTES, **changes):
    model = models.BPE(unk_token="<unk>", fuse_unk=True, byte_fallback=True)
    decoder = decoders.Sequence(LLAMA_DECODER)
    file = trained(model, trainers.BpeTrainer, splits.Metaspace(), decoder=decoder)
    vocab = file["model"]["vocab"]
    vocab |= {name: token for token, name in enumerate(fallback, start=len(vocab))}
    # As converted from SentencePiece: every way to make a token is a merge.
    halves = [[name[:at], name[at:]] for name in vocab for at in range(1, len(name))]
    file["model"]["merges"] = [pair for pair in halves if set(pair) <= vocab.keys()]
    spaces = {"type": "Replace", "pattern": {"String": " "}, "content": "▁"}
    steps = [{"type": "Prepend", "prepend": "▁"}, spaces]
    normalizer = {"type": "Sequence", "normalizers": steps}
    return file | {"normalizer": normalizer, "pre_tokenizer": None} | changes


def marked():
    marks = {"continuing_subword_prefix": "##", "end_of_word_suffix": "</w>"}
    model = models.BPE(unk_token="<unk>", **marks)
    return trained(model, trainers.BpeTrainer, splits.Whitespace(), **marks)


def bert():
    model = models.WordPiece(unk_token="<unk>", max_input_chars_per_word=8)
    split, normalizer = splits.BertPreTokenizer(), normalizers.BertNormalizer()
    return trained(model, trainers.WordPieceTrainer, split, normalizer, decoders.WordPiece())


def unigram(fallback=()):
    parts = splits.Metaspace(), normalizers.NFKC(), decoders.Metaspace()
    file = trained(models.Unigram(), trainers.UnigramTrainer, *parts, unk_token="<unk>")
    file["model"]["vocab"] += [[name, 0.0] for name in fallback]
    return with_model(file, byte_fallback=bool(fallback))


def with_model(file, **changes):
    return file | {"model": file["model"] | changes}


def backwards(file):
    return with_model(file, merges=file["model"]["merges"][::-1])


def old_style(file):
    model = {name: value for name, value in file["model"].items() if name != "type"}
    return file | {"model": model | {"merges": list(map(" ".join, model["merges"]))}}


FIRST_ONLY = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "first", "split": False}
KINDS = {
    "byte-level": byte_level,
    "old style": lambda: old_style(byte_level()),
    "merges out of order": lambda: backwards(byte_level()),
    "whole words": lambda: with_model(backwards(byte_level()), ignore_merges=True),
    "llama": llama,
    "mistral": lambda: llama(normalizer=None, pre_tokenizer=FIRST_ONLY),
    "half of the fallback": lambda: llama(BYTES[:0xE0]),
    "prefix and suffix": marked,
    "wordpiece": bert,
    "unigram": unigram,
    "unigram with fallback": lambda: unigram(BYTES),
}


@cache
def both(kind):
    text = json.dumps(KINDS[kind]())
    return bpe.load(text), tokenizers.Tokenizer.from_str(text)


def test_a_model_that_is_cut_short_still_knows_its_prefix():
    ours, _ = both("prefix and suffix")
    [_, inside, _] = ours.first(0).encode("the")
    assert ours.first(0).text_bytes(inside) == ours.text_bytes(inside) == b"h"


def tokens_in(stretches):
    for stretch in stretches:
        if stretch.added is not None:
            yield stretch.added, (stretch.start, stretch.end)
        yield from ((id, (start, end)) for word in stretch.words for id, start, end in word.tokens)


@pytest.mark.parametrize("kind", KINDS)
@given(text=texts, special_tokens=st.booleans())
def test_ids_and_their_text_are_the_librarys(kind, text, special_tokens):
    ours, theirs = both(kind)
    theirs.encode_special_tokens = not special_tokens
    ids = theirs.encode(text, add_special_tokens=False).ids
    assert ours.encode(text, special_tokens) == ids
    with patch("bpe.merging.model.MANY_WORDS", 1):
        assert ours.encode(text, special_tokens) == ids
    assert [token for token, _ in tokens_in(stages(ours, text, special_tokens))] == ids
    decoded = theirs.decode(ids, skip_special_tokens=False)
    if ours.word_end:  # which the library leaves in the text, and CLIP's own class does not
        decoded = decoded.replace(ours.word_end, " ").removesuffix(" ")
    assert ours.decode(ids) == decoded
    assert ours.vocab_size == theirs.get_vocab_size()


@pytest.mark.parametrize("kind", ["llama", "mistral", "wordpiece", "unigram"])
def test_offsets_are_the_librarys_and_stretches_cover_the_text(kind):
    ours, theirs = both(kind)
    theirs.encode_special_tokens = False
    text = "The ﬁne <mask>" + MULTILINGUAL + "<s>"
    encoding, stretches = theirs.encode(text), stages(ours, text, special_tokens=True)
    assert list(tokens_in(stretches)) == list(zip(encoding.ids, encoding.offsets, strict=True))
    assert "".join(text[each.start : each.end] for each in stretches) == text


@pytest.mark.parametrize("kind", ["byte-level", "llama", "mistral", "wordpiece", "unigram"])
def test_a_text_in_portions_gives_the_same_ids(kind):
    ours, theirs = both(kind)
    theirs.encode_special_tokens = False
    text = sample("story.txt")[:1500].replace("the", "<mask>") + sample("python_code.txt")[:1500]
    with patch("bpe.formats.huggingface.splitter.PORTION", 100):
        assert ours.encode(text, special_tokens=True) == theirs.encode(text).ids
        assert len(list(ours.splitter.cuts(text, special_tokens=True))) > 25


@pytest.mark.parametrize("kind", ["byte-level", "llama", "mistral", "wordpiece", "unigram"])
@given(text=st.lists(texts, max_size=5).map(" ".join))
def test_a_portion_may_end_anywhere(kind, text):
    ours, theirs = both(kind)
    theirs.encode_special_tokens = False
    with patch.multiple("bpe.formats.huggingface.splitter", PORTION=3, _CONTEXT=20):
        assert ours.encode(text, special_tokens=True) == theirs.encode(text).ids


def test_steps_follow_ranks_and_not_ids():
    model = models.BPE(
        {"abc": 0, "ab": 1, "bc": 2, "a": 3, "b": 4, "c": 5}, [("b", "c"), ("a", "b")]
    )
    ours = bpe.load(tokenizers.Tokenizer(model).to_str())
    assert list(ours.model.steps("ababc")) == [(0, 4), (1, 1)]
    assert ours.encode("ababc") == [1, 3, 2]
    assert (ours.model.rank(3, 4), ours.model.rank(4, 3)) == (1, None)


def test_what_a_model_adds_is_kept_apart_and_a_text_is_never_cut_or_padded():
    theirs = tokenizers.Tokenizer.from_str(json.dumps(bert()))
    plain = theirs.encode("the old story").ids
    theirs.post_processor = processors.BertProcessing(("<mask>", 2), ("<s>", 1))
    theirs.enable_truncation(3)
    theirs.enable_padding(length=50)
    ours = bpe.load(theirs.to_str())
    assert (ours.template, ours.encode("the old story")) == (([1], [2]), plain)
    exported = tokenizers.Tokenizer.from_str(ours.to_huggingface())
    assert exported.encode("the old story").ids == [1, *plain, 2]


def test_a_fallback_token_is_its_byte():
    ours, _ = both("llama")
    assert b"".join(map(ours.token_bytes, ours.encode("猫"))) == "▁猫".encode()


TINY = {"model": {"vocab": {"a": 0, "b": 1, "ab": 2}, "merges": ["a b"]}}
RUNAWAY = {"type": "Replace", "pattern": {"Regex": "(a+)+b"}, "content": ""}


@pytest.mark.parametrize(
    ("file", "part"),
    [
        (with_model(TINY, dropout=0.1), "dropout"),
        (with_model(TINY, type="Morfessor"), "Morfessor"),
        ({"model": {"vocab": {"a": 0}, "unk_token": "a"}}, "WordLevel"),
        (with_model(TINY, merges=["b a"]), "merge 1"),
        (with_model(TINY, vocab={"a": 0, "b": 0}), "same id"),
        (with_model(TINY, vocab={"a": 10**12}), "vocab"),
        (with_model(TINY, unk_token="?"), "unknown token"),
        ({"model": {"vocab": [["a", 0]], "unk_id": 1}}, "unk_id"),
        (TINY | {"normalizer": {"type": "Stemmer"}}, r"normalizer \(Stemmer\)"),
        (TINY | {"normalizer": {"type": "Precompiled", "precompiled_charsmap": ""}}, "Precompiled"),
        (TINY | {"pre_tokenizer": {"type": "Jieba"}}, r"pre_tokenizer \(Jieba\)"),
        (TINY | {"decoder": RUNAWAY}, "decoder has a regular expression"),
        (TINY | {"added_tokens": [{"id": 3}]}, "content"),
    ],
)
def test_a_part_that_we_lack_is_named(file, part):
    with pytest.raises(bpe.InputError, match=part):
        bpe.load(json.dumps(file))


def split_by(pattern, behavior="isolated"):
    theirs = tokenizers.Tokenizer.from_str(json.dumps(TINY))
    theirs.pre_tokenizer = splits.Split(Regex(pattern), behavior, invert=behavior == "removed")
    return bpe.load(theirs.to_str())


def test_an_unknown_pattern_is_followed():
    ours = split_by("a(?=bb)")
    assert ours.encode("ababb") == [2, 0, 1, 1]
    assert [word.start for word in stages(ours, "ababb")[0].words] == [0, 2, 3]


def test_an_unknown_pattern_starts_no_process_for_a_second_text():
    split_by("a(?=bb)").encode("ab")
    with patch("bpe.formats.huggingface.worker.psutil.Popen", side_effect=AssertionError):
        assert split_by("b(?=a)").encode("abab") == [0, 1, 2]


@pytest.mark.parametrize("program", ["not executable", "exit 1"])
def test_a_process_that_does_not_start_is_not_blamed_on_the_pattern(program, python_replaced_by):
    python_replaced_by(program).chmod(0o600 if program == "not executable" else 0o700)
    with pytest.raises(bpe.InputError, match="did not start"):
        split_by("a(?=bb)").encode("ab")


@pytest.mark.slow
def test_time_that_the_process_spends_waiting_does_not_count(python_replaced_by):
    python_replaced_by(f'sleep 1.5; exec "{sys.executable}" "$@"')
    with patch("bpe.formats.huggingface.splitter._PATIENCE", 1):
        assert split_by("b(?=a)").encode("abab") == [0, 1, 2]


@pytest.fixture
def python_replaced_by(tmp_path, monkeypatch):
    def replace(commands):
        (script := tmp_path / "python").write_text(f"#!/bin/sh\n{commands}\n")
        script.chmod(0o700)
        monkeypatch.setattr(sys, "executable", str(script))
        return script

    monkeypatch.setattr(worker, "_ready", {})
    monkeypatch.setattr(worker, "LONG_TEXT", 0)  # so that no such process stays
    return replace


@pytest.mark.parametrize("pattern", [r"\s?[ab]+", r"[\s\S]{7}", r" (?=.*c)"])
def test_an_unknown_pattern_gives_the_same_words_however_far_it_looks(pattern):
    ours, text = split_by(pattern), "ab abb a bab " * 300 + "c"
    whole = ours.words(text)
    with patch("bpe.formats.huggingface.splitter.PORTION", 1000):
        assert ours.words(text) == whole


@patch("bpe.formats.huggingface.splitter.PORTION", 100)
def test_memory_is_reserved_by_the_words_of_a_long_text_that_cannot_be_cut():
    def reserved(pattern, text):
        asked = []
        ours = bpe.load(split_by(pattern).to_huggingface())
        ours.splitter.reserve = asked.append
        assert ours.encode(text) == split_by(pattern).encode(text)
        return asked

    assert reserved(r"\s+", "ab " * 200) == reserved("a", "ab" * 200) == []
    assert reserved("a", "ab" * 300) == [400 * 600 + 80 * 600]
    assert reserved("a{50}", "a" * 600) == [400 * 12 + 80 * 600]
    dense_at_its_end = "b" * 60_000 + "a" * 60_000
    assert reserved("a", dense_at_its_end) == [pytest.approx(400 * 60_000 + 80 * 120_000, 0.01)]


def test_a_pattern_that_drops_more_than_whitespace_gets_a_message():
    assert split_by("[ab]+", "removed").encode("a b") == [0, 1]
    with pytest.raises(bpe.InputError, match=r"drops text.*'\?'"):
        split_by("[ab]+", "removed").encode("a? b")


@pytest.mark.slow
@pytest.mark.parametrize(("pattern", "size"), [("(a+)+$", 40), ("(?=a*b*c$)a|a", 200_000)])
def test_a_runaway_pattern_is_stopped(pattern, size):
    with (
        patch("bpe.formats.huggingface.splitter._PATIENCE", 2),
        pytest.raises(bpe.InputError, match="too long"),
    ):
        split_by(pattern).encode("a" * size + "b")
    assert split_by(pattern).encode("b") == [1]


def test_scores_are_read_to_the_same_last_bit_as_in_the_library():
    scores = [-2.0122928619384766, -12.119139671325684, -3.6279499530792236, -1.2345678e-05, 0.0]
    scores += [-number / 7 for number in range(99)]
    file = json.dumps({"model": {"vocab": [[str(n), each] for n, each in enumerate(scores)]}})
    theirs = json.loads(tokenizers.Tokenizer.from_str(file).to_str())["model"]["vocab"]
    assert list(bpe.load(file).log_probs) == [score for _, score in theirs] != scores


@pytest.mark.parametrize("suffix", ["", "$"])
def test_a_word_is_never_cut_where_it_would_change_a_token(suffix):
    vocab = {name: token for token, name in enumerate(["a", "b", "▁", "a▁", "b$", "▁$"])}
    file = json.dumps(with_model(TINY, vocab=vocab, merges=["a ▁"], end_of_word_suffix=suffix))
    text = "a▁b▁a?▁b"  # the unknown character is dropped, and its neighbours meet
    assert bpe.load(file).encode(text) == tokenizers.Tokenizer.from_str(file).encode(text).ids


def test_a_file_like_clips_gives_its_librarys_ids_and_text():
    from transformers import CLIPTokenizer

    symbols = sorted(splits.ByteLevel.alphabet())
    names = [
        *symbols,
        *(f"{each}</w>" for each in symbols),
        "ca",
        "<|startoftext|>",
        "<|endoftext|>",
    ]
    theirs = CLIPTokenizer({name: token for token, name in enumerate(names)}, [("c", "a")])
    ours = bpe.load(theirs.backend_tokenizer.to_str())
    for text in ("cafe\u0301", "A  photo"):
        ids = theirs.encode(text, add_special_tokens=False)
        assert (ours.encode(text), ours.decode(ids)) == (ids, theirs.decode(ids))
