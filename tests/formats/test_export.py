import base64
import json

import pytest
import tiktoken
import tokenizers
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe.formats.export import huggingface_file
from bpe.settings import CHOICES
from tests.support import MARKUP, MULTILINGUAL, corpora, sample


def ids_in_both_libraries(tokenizer, text):
    lines = map(str.split, tokenizer.to_tiktoken().splitlines())
    ranks = {base64.b64decode(token): int(rank) for token, rank in lines}
    theirs = tiktoken.Encoding(
        "ours", pat_str=tokenizer.pattern, mergeable_ranks=ranks, special_tokens={}
    )
    hugging_face = tokenizers.Tokenizer.from_str(tokenizer.to_huggingface())
    ids = hugging_face.encode(text).ids
    assert hugging_face.decode(ids) == tokenizer.decode(ids)
    return [ids, theirs.encode(text)]


@pytest.mark.parametrize("split", CHOICES["split"])
def test_real_libraries_give_our_ids_on_unseen_text(split):
    languages = ["english", "russian", "arabic", "hindi", "thai", "japanese"]
    corpus = "".join(sample(f"languages/training/{name}.txt") for name in languages)
    tokenizer = bpe.train(corpus + "12345 " * 9, bpe.Settings(split=split))
    text = "".join(sample(f"languages/passage/{name}.txt") for name in languages)
    text += MULTILINGUAL + MARKUP + sample("python_code.txt") + sample("emoji_chat.txt")
    assert ids_in_both_libraries(tokenizer, text) == [tokenizer.encode(text)] * 2


@given(corpora, corpora, st.sampled_from(CHOICES["split"]), st.sampled_from(CHOICES["ties"]))
def test_exports_are_exact_on_overlaps_and_ties(corpus, text, split, ties):
    tokenizer = bpe.train(corpus, bpe.Settings(split=split, ties=ties, min_count=1))
    assert ids_in_both_libraries(tokenizer, text) == [tokenizer.encode(text)] * 2


def test_the_download_is_the_same_document_without_escapes():
    tokenizer = bpe.train(MULTILINGUAL + MARKUP, bpe.Settings(min_count=1))
    file = huggingface_file(tokenizer).decode()
    assert json.loads(file) == json.loads(tokenizer.to_huggingface())
    assert "Ġ" in file
    assert tokenizer.to_huggingface().isascii()


@pytest.mark.parametrize("export", ["to_huggingface", "to_tiktoken"])
@pytest.mark.parametrize(
    ("chosen", "reason"),
    [
        ({"base": "chars"}, "unseen character"),
        ({"split": "words", "end_of_word": "_"}, "marker"),
        ({"lowercase": True}, "lowercase"),
        ({"strip_punctuation": True}, "punctuation"),
    ],
)
def test_an_inexact_export_is_refused_with_the_reason(export, chosen, reason):
    with pytest.raises(bpe.InputError, match=reason):
        getattr(bpe.train("low low", bpe.Settings(**chosen)), export)()
