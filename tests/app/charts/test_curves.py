import bpe
from bpe.app.charts import curves
from tests.support import sample


def test_vocabulary_growth_counts_whole_words_and_trains_each_point():
    corpus = sample("story.txt")
    trained = bpe.train(corpus, bpe.Settings(max_merges=300))
    for name, read, size in curves.vocabulary_growth(corpus, trained):
        part = corpus.encode()[:read].decode()
        tokenizer = {"word": bpe.WordTokenizer(part), "byte": bpe.ByteTokenizer()}.get(name)
        assert size == (tokenizer or bpe.train(part, trained.settings)).vocab_size
