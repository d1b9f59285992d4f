from collections import Counter

import pytest

import bpe
from bpe.app.compare.sizes import Size, size_table, size_verdict, sweep, sweep_settings
from bpe.app.compare.texts import hold_out
from bpe.app.corpus.corpus import Corpus
from tests.support import sample


@pytest.mark.parametrize(
    "settings", [bpe.Settings(max_merges=3), bpe.Settings("chars", "words", "_", lowercase=True)]
)
def test_each_size_is_what_encoding_with_so_many_merges_gives(settings):
    training, held_out = hold_out(Corpus(sample("story.txt")))
    found = sweep(training, held_out, sweep_settings(settings))
    whole = bpe.train(training.text, sweep_settings(settings))
    base = len(whole.alphabet)
    doublings = [2**power for power in range(16) if base < 2**power < whole.vocab_size]
    assert [size.vocab_size for size in found.doublings] == [base, *doublings, whole.vocab_size]
    for vocab_size, held_out_tokens, rare_share in found.doublings[1:]:
        tokenizer = whole.first(vocab_size - base)
        uses = Counter(tokenizer.encode(training.text))
        assert held_out_tokens == len(tokenizer.encode(held_out.text))
        assert rare_share == sum(uses[m.id] < 5 for m in tokenizer.merges) / (vocab_size - base)
    for curve, text in ((found.training, training), (found.held_out, held_out)):
        ratio = text.size / len(whole.encode(text.text))
        assert curve[-1] == (whole.vocab_size, pytest.approx(ratio, abs=0.001))
    assert found.round_trip == (settings.base == "bytes")


SIZES = [Size(256, 100, None), Size(512, 50, 0.1), Size(1024, 45, 0.5), Size(1100, 45, 0.6)]


def test_the_table_by_doubling():
    rows = size_table(SIZES, d_model=10).rows
    assert [cell.text for cell in rows[2].cells] == ["45", "10.0%", "50%", "10,240"]


def test_the_verdict_speaks_only_of_whole_doublings():
    assert size_verdict(SIZES) == (
        "Doubling to 512 saves 50.0% of the held-out tokens. Doubling to 1,024 saves only 10.0%."
    )
    assert "from 256 saves 50.0%" in size_verdict(SIZES[:2])
    assert "only one size" in size_verdict(SIZES[:1])
