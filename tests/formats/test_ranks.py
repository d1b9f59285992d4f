import base64

import pytest
import tiktoken
import tokenizers
from hypothesis import given, settings
from hypothesis import strategies as st

import bpe
from bpe.text.split import PATTERNS
from tests.support import MULTILINGUAL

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
