from collections import Counter

import pytest

import bpe
from bpe.app.compare.scores import Score
from bpe.app.compare.sizes import (
    Size,
    Sweep,
    gain,
    size_plot,
    size_table,
    size_verdict,
    sweep,
    sweep_settings,
)
from bpe.app.compare.texts import hold_out
from bpe.app.corpus.corpus import Corpus
from bpe.comparison import measure
from bpe.settings import Settings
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


def test_nothing_saved_and_nothing_rare_are_zero():
    assert gain(Size(256, 0, None), Size(512, 0, 0)) == 0
    rows = size_table([Size(256, 9, None), Size(512, 9, 0)], d_model=1).rows
    assert [cell.text for cell in rows[1].cells] == ["9", "0.0%", "0%", "512"]


def test_a_gain_that_holds_up_is_not_called_small():
    sizes = [Size(256, 100, None), Size(512, 50, 0), Size(1024, 35, 0)]
    assert size_verdict(sizes).endswith("Doubling to 1,024 saves 30.0%.")


@pytest.mark.parametrize(("round_trip", "mark"), [(True, ""), (False, " ✗")])
def test_the_plot_marks_whatever_loses_text(round_trip, mark):
    found = Sweep(SIZES, [(256, 1), (512, 3)], [(256, 1), (512, 2)], round_trip)
    word = measure("word", bpe.WordTokenizer("ab" if round_trip else "x"), "ab")
    plot = size_plot(found, [Score("", word, None)])
    assert [(each.name, each.points, each.is_lossy) for each in plot.series] == [
        ("BPE, training text", found.training, False),
        (f"BPE, held-out{mark}", found.held_out, not round_trip),
        (f"word{mark}", [(2, 2)], not round_trip),
    ]
    assert (bool(plot.note), plot.log_x) == (not round_trip, True)


def test_the_verdict_reaches_to_the_last_size():
    sizes = [*SIZES[:3], Size(2048, 36, 0.7)]
    assert size_verdict(sizes).endswith("Doubling to 2,048 saves only 20.0%.")
    assert size_verdict([*SIZES[:2], Size(600, 40, 0.2)]) == (
        "This corpus fills only 600 tokens. Growing to that from 256 saves 60.0% of the held-out "
        "tokens."
    )


def test_the_sweep_stops_at_the_largest_size(monkeypatch):
    monkeypatch.setattr("bpe.app.compare.sizes.LARGEST", 258)
    text, calls = Corpus("abcdefg abcdefg"), []
    found = sweep(text, text, bpe.Settings(), lambda *call: calls.append(call))
    assert [size.vocab_size for size in found.doublings] == [256, 258]
    assert calls == [(1, 2), (2, 2)]


def test_both_curves_count_the_bytes_of_special_tokens():
    found = sweep(Corpus("low<s>low<s>"), Corpus("low<s>"), Settings(special_tokens=("<s>",)))
    assert found.training[0][1] == found.held_out[0][1] == 1
    assert [size.held_out_tokens for size in found.doublings] == [6, 4]
