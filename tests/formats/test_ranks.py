import base64

import pytest
import tiktoken
import tokenizers
from hypothesis import given, settings
from hypothesis import strategies as st
from tiktoken_ext import openai_public

import bpe
from bpe.formats.ranked_bpe import RankedBPE
from bpe.formats.ranks import KNOWN, SPECIAL_TOKENS
from bpe.text.split import CL100K_PATTERN, PATTERNS
from bpe.trained_tokenizer import TrainedTokenizer
from tests.support import MULTILINGUAL, corpora, spell_all

BYTES = [bytes([byte]) for byte in reversed(range(256))]


def rank_file(tokens):
    return "".join(
        f"{base64.b64encode(each).decode()} {rank}\n" for rank, each in enumerate(tokens)
    )


@pytest.mark.slow
@settings(max_examples=150)
@given(st.lists(st.text("ab", min_size=2, max_size=5), unique=True), st.text("ab ", max_size=30))
def test_any_ranks_give_tiktokens_ids_and_so_does_their_export(words, text):
    """No training would give these: a token may outrank its parts, or have none."""
    tokens = [*map(str.encode, words), *BYTES]
    ranks = {token: rank for rank, token in enumerate(tokens)}
    theirs = tiktoken.Encoding("x", pat_str=r"\S+|\s", mergeable_ranks=ranks, special_tokens={})
    ours = bpe.from_tiktoken(rank_file(tokens), r"\S+|\s")
    assert ours.encode(text) == theirs.encode(text)
    assert ours.decode(ours.encode(text)) == text
    assert ours.to_tiktoken() == rank_file(tokens)
    words = bpe.from_tiktoken(rank_file(tokens), "words")
    exported = tokenizers.Tokenizer.from_str(words.to_huggingface())
    assert exported.encode(text).ids == words.encode(text)


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_our_export_opens_again_however_it_was_saved(tmp_path, encoding):
    trained = bpe.train(MULTILINGUAL, bpe.Settings(split="gpt4", min_count=1))
    path = tmp_path / "ranks"
    path.write_text(trained.to_tiktoken() + "\n", encoding=encoding, newline="\r\n")
    opened = bpe.from_tiktoken(path, PATTERNS["gpt4"])
    assert [merge[:3] for merge in opened.merges] == [merge[:3] for merge in trained.merges]
    assert opened.encode(MULTILINGUAL[::-1]) == trained.encode(MULTILINGUAL[::-1])


@pytest.mark.parametrize(
    ("ranks", "pattern", "cause"),
    [
        ("", "gpt2", "empty"),
        ("{}", "gpt2", "line 1 is not"),
        (rank_file(BYTES) + "YWI=", "gpt2", "line 257 is not"),
        (rank_file(BYTES) + "YWI= 3", "gpt2", "repeats"),
        (rank_file(BYTES) + "YWI= -1", "gpt2", "not from 0"),
        (rank_file(BYTES[1:]), "gpt2", "lacks the byte FF"),
        (rank_file(BYTES), "(", "not a regular expression"),
        (rank_file(BYTES), None, "needs its split pattern"),
        (rank_file(BYTES), r"\w+", "drops text"),
    ],
    ids=lambda value: str(value)[-12:],
)
def test_a_bad_file_or_pattern_is_refused_with_the_cause(ranks, pattern, cause):
    with pytest.raises(bpe.InputError, match=cause):
        bpe.from_tiktoken(ranks, pattern).encode("a b")


@pytest.fixture
def openai(monkeypatch):
    """tiktoken's own descriptions of its encodings, with a toy in place of each download."""
    spellings, digests = spell_all(bpe.train(MULTILINGUAL, split="none", min_count=1)), []
    toy = {spelling: rank for rank, spelling in enumerate(spellings)}

    def load(_url, expected_hash):
        digests.append(expected_hash)
        return toy

    monkeypatch.setattr(openai_public, "load_tiktoken_bpe", load)
    return digests


@pytest.mark.parametrize("name", SPECIAL_TOKENS)
def test_a_name_and_a_recognized_file_agree_with_tiktoken(openai, name):
    described = openai_public.ENCODING_CONSTRUCTORS[name]() | {"explicit_n_vocab": None}
    theirs, ours = tiktoken.Encoding(**described), bpe.from_tiktoken(name)
    known = KNOWN[openai[0][:16]]
    assert (known.name, SPECIAL_TOKENS[name]) == (name, described["special_tokens"])
    from_file = bpe.from_tiktoken(ours.to_tiktoken(), known.pattern)
    for text in (MULTILINGUAL, "a<|endoftext|>b \n ", ""):
        assert ours.encode(text, special_tokens=True) == theirs.encode(text, allowed_special="all")
        assert ours.encode(text) == from_file.encode(text) == theirs.encode_ordinary(text)
    assert (ours.vocab_size, ours.merges) == (theirs.n_vocab, from_file.merges)


@pytest.mark.parametrize("name", ["p50k_edit", "cl100k_base", "o200k_base", "o200k_harmony"])
def test_openais_patterns_and_special_tokens_survive_an_export(openai, name):
    described = openai_public.ENCODING_CONSTRUCTORS[name]()
    theirs, ours = tiktoken.Encoding(**described), bpe.from_tiktoken(name)
    exported = tokenizers.Tokenizer.from_str(ours.to_huggingface())
    for text in (MULTILINGUAL + "1234567 \n \n", " \n ".join(described["special_tokens"])):
        ids = theirs.encode(text, allowed_special="all")
        assert ours.encode(text, special_tokens=True) == exported.encode(text).ids == ids


def test_special_tokens_keep_their_ids_in_any_order():
    model = bpe.from_tiktoken(rank_file(BYTES), "gpt2").model
    ours = TrainedTokenizer(model, bpe.Settings(special_tokens=["<a>", "<b>"]), [257, 256])
    assert tokenizers.Tokenizer.from_str(ours.to_huggingface()).encode("<a><b>").ids == [257, 256]


def test_gpt4s_export_splits_as_gpt4_does(openai):
    ours = bpe.from_tiktoken("cl100k_base")
    opened = bpe.load(ours.to_huggingface())

    @given(st.text("12a's! \n\r", max_size=12))
    def check(text):
        assert [opened.word_bytes(word).decode() for word in opened.words(text)] == ours.words(text)

    check()


@given(corpora)
def test_all_merges_at_once_are_those_of_the_training(corpus):
    trained = bpe.train(corpus, split="none", min_count=1)
    model = RankedBPE({each: at for at, each in enumerate(spell_all(trained))}, is_complete=True)
    assert [merge[:3] for merge in model.merges] == [merge[:3] for merge in trained.merges]


def test_a_name_that_cannot_be_had_says_why(monkeypatch):
    def fail(*_, **__):
        raise ConnectionError

    monkeypatch.setattr(openai_public, "load_tiktoken_bpe", fail)
    for name, cause in ("o200k_base", "could not be downloaded"), ("o300k", "no encoding called"):
        with pytest.raises(bpe.InputError, match=cause):
            bpe.from_tiktoken(name)


def test_a_class_intersection_is_read_as_tiktoken_reads_it():
    pattern, text = r"[\p{Han}]+|[\p{L}&&[^\p{Han}]]+|\s+", "Hello world猫猫ab"
    spellings = spell_all(bpe.train(text * 2, split="none"))
    ranks = {spelling: rank for rank, spelling in enumerate(spellings)}
    theirs = tiktoken.Encoding("x", pat_str=pattern, mergeable_ranks=ranks, special_tokens={})
    assert bpe.from_tiktoken(rank_file(spellings), pattern).encode(text) == theirs.encode(text)


def test_an_empty_last_token_takes_its_id():
    opened = bpe.from_tiktoken(rank_file(BYTES) + "= 256\n", "gpt2")
    assert (opened.vocab_size, opened.decode([*opened.encode("a"), 256])) == (257, "a")


def test_the_first_merges_of_a_rank_file_are_those_of_its_training():
    trained = bpe.train(MULTILINGUAL, min_count=1)
    model = bpe.from_tiktoken(trained.to_tiktoken(), "space").model.first(9)
    assert [merge[:3] for merge in model.merges] == [merge[:3] for merge in trained.merges[:9]]
    for word in trained.words(MULTILINGUAL):
        assert model.encode_word(word) == trained.first(9).encode(word)


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("GPT-4", PATTERNS["gpt4"]),
        (" gpt-4o", PATTERNS["gpt4o"]),
        ("Llama 3", PATTERNS["gpt4"]),
        ("cl100k_base", CL100K_PATTERN),
        ("p50k_base", PATTERNS["gpt2"]),
        ("None", PATTERNS["none"]),
        (r"GPT-4|\s|\S", r"GPT-4|\s|\S"),
    ],
)
def test_a_pattern_can_be_given_by_a_name(name, pattern):
    assert bpe.from_tiktoken(bpe.train("low").to_tiktoken(), name).pattern == pattern


def test_superbpes_rank_file_opens_without_a_split():
    text = "one of the two, all of the rest, none of the others"
    ours = bpe.extend(bpe.train(text), text, 5, split="none")
    assert bpe.from_tiktoken(ours.to_tiktoken(), "none").encode(text) == ours.encode(text)
