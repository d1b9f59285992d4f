import pytest

from bpe import Settings
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.picker.handle import Handle
from bpe_explorer.recording.merging import record_training, record_wordpiece
from bpe_explorer.recording.unigram import record_unigram


@pytest.mark.parametrize("record", [record_training, record_wordpiece, record_unigram])
def test_bytes_and_tokens_are_counted_over_the_same_text(record):
    corpus = Corpus("low lower<|end|>low lowest<|end|>")
    run = record(corpus.text, Settings(special_tokens=["<|end|>"]))
    assert run.text_bytes == len("low lowerlow lowest")
    assert run.round_trip
    measured = Handle.from_run(run).measure(corpus)
    assert measured.tokens == len(run.tokenizer.encode(corpus.text))
    assert measured.compression_ratio == corpus.size / measured.tokens
