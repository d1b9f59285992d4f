from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.server.cache import size_of


def test_the_sample_texts_are_as_described():
    assert len(EXAMPLES["story"].read().split()) >= 1500
    assert set(EXAMPLES["dna"].read().strip()) == set("ACGT")
    assert " " not in EXAMPLES["japanese"].read()
    assert len(EXAMPLES["python-manual"].read()) > 300_000


def test_the_manual_repeats_no_passage():
    words = EXAMPLES["python-manual"].read().split()
    passages = [" ".join(words[start : start + 30]) for start in range(len(words))]
    assert len(set(passages)) > 0.99 * len(passages)


def test_a_large_corpus_rests_compressed_and_comes_back_whole():
    text = "low “lower” 🐢\r\n" * 100_000
    corpus = Corpus(text)
    assert size_of(corpus) < corpus.size / 10
    assert (corpus.text, corpus.size, corpus) == (text, len(text.encode()), Corpus(text))
