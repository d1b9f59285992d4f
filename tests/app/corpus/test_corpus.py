import pytest

import bpe
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.corpus.text_file import ENCODINGS, TextFile
from bpe_explorer.server.cache import size_of


@pytest.mark.parametrize(
    ("name", "advice"), [("a.PDF", "paste"), ("a.docx", ".txt"), ("a.png", "image")]
)
def test_documents_and_images_are_refused_with_advice(name, advice):
    with pytest.raises(bpe.InputError, match=advice):
        TextFile(name, b"%PDF-1.4 in plain ASCII")


def test_the_sample_texts_are_as_described():
    assert len(EXAMPLES["story"].read().split()) >= 1500
    assert set(EXAMPLES["dna"].read().strip()) == set("ACGT")
    assert " " not in EXAMPLES["japanese"].read()
    assert len(EXAMPLES["python-manual"].read()) > 300_000


def test_the_manual_repeats_no_passage():
    words = EXAMPLES["python-manual"].read().split()
    passages = [" ".join(words[start : start + 30]) for start in range(len(words))]
    assert len(set(passages)) > 0.99 * len(passages)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_offered_encoding_reads_under_its_own_name(encoding):
    file = TextFile("a.txt", "low\r\n".encode(encoding))
    assert (file.read(encoding).text, file.encoding) == ("low\n", encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("text", ["low", "café"])
def test_utf8_needs_no_remark(text, encoding):
    assert TextFile("a.txt", text.encode(encoding)).read().origin == "a.txt"


def test_a_large_corpus_rests_compressed_and_comes_back_whole():
    text = "low “lower” 🐢\r\n" * 100_000
    corpus = Corpus(text)
    assert size_of(corpus) < corpus.size / 10
    assert (corpus.text, corpus.size, corpus) == (text, len(text.encode()), Corpus(text))
