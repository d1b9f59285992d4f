from collections import Counter

import pytest

import bpe
from bpe.settings import Settings
from bpe_explorer.compare.sizes import (
    Size,
    gain,
    size_chart,
    size_table,
    size_verdict,
    sweep,
    sweep_settings,
)
from bpe_explorer.compare.texts import held_out_texts
from bpe_explorer.corpus.corpus import Corpus
from tests.app.reading import words
from tests.support import sample


@pytest.mark.parametrize(
    "settings", [bpe.Settings(max_merges=3), bpe.Settings("chars", "words", "_", lowercase=True)]
)
def test_each_size_is_what_encoding_with_so_many_merges_gives(settings):
    training, held_out, *_ = held_out_texts(Corpus(sample("story.txt")))
    found = sweep(training, held_out, sweep_settings(settings))
    whole = bpe.train(training.text, sweep_settings(settings))
    base = len(whole.alphabet)
    doublings = [2**power for power in range(16) if base < 2**power < whole.vocab_size]
    assert [size.vocab_size for size in found.doublings()] == [base, *doublings, whole.vocab_size]
    for vocab_size, held_out_tokens, rare_share in found.doublings()[1:]:
        tokenizer = whole.first(vocab_size - base)
        uses = Counter(tokenizer.encode(training.text))
        assert held_out_tokens == len(tokenizer.encode(held_out.text))
        assert rare_share == sum(uses[m.id] < 5 for m in tokenizer.merges) / (vocab_size - base)
    assert found.loss.is_serious == (settings.base == "chars")


SIZES = [Size(256, 100, None), Size(512, 50, 0.1), Size(1024, 45, 0.5), Size(1100, 45, 0.6)]


def test_the_chart_and_the_table_share_a_measure_and_mark_the_current_size():
    texts = held_out_texts(Corpus.from_example("story"))
    found = sweep(texts.training, texts.measured, sweep_settings(Settings()))
    table = size_table(found.doublings(300), 300, texts, d_model=10).set_index("Size")
    [marked] = size_chart(found, 300, [], texts).data.query("Current")["Bytes per token"]
    tokens = len(
        bpe.train(texts.training.text, Settings(max_merges=44)).encode(texts.measured.text)
    )
    assert marked == table["Bytes per token"][300] == texts.measured.size / tokens
    assert table["Parameters"][300] == 3000


def test_each_gain_is_that_of_one_doubling_wherever_the_current_size_lies():
    texts = held_out_texts(Corpus("low lower"))
    sizes = sorted([*SIZES, Size(700, 47, 0.3)])
    gains = size_table(sizes, 700, texts, d_model=1).set_index("Size")["Gain"].dropna()
    assert gains.to_dict() == pytest.approx({512: 0.5, 1024: 0.1})


def test_the_verdict_speaks_only_of_whole_doublings():
    assert size_verdict(SIZES) == (
        "Doubling to 512 saves 50.0% of the held-out tokens. Doubling to 1,024 saves only 10.0%."
    )
    assert "from 256 saves 50.0%" in size_verdict(SIZES[:2])
    assert "only one size" in size_verdict(SIZES[:1])


def test_nothing_saved_is_zero():
    assert gain(Size(256, 0, None), Size(512, 0, 0)) == 0


def test_a_gain_that_holds_up_is_not_called_small():
    sizes = [Size(256, 100, None), Size(512, 50, 0), Size(1024, 35, 0)]
    assert size_verdict(sizes).endswith("Doubling to 1,024 saves 30.0%.")


def test_the_verdict_reaches_to_the_last_size():
    sizes = [*SIZES[:3], Size(2048, 36, 0.7)]
    assert size_verdict(sizes).endswith("Doubling to 2,048 saves only 20.0%.")
    assert size_verdict([*SIZES[:2], Size(600, 40, 0.2)]) == (
        "The training part of this corpus fills a vocabulary of only 600. "
        "Growing to that from 256 saves 60.0% of the held-out "
        "tokens."
    )


def test_the_sweep_stops_at_the_largest_size(monkeypatch):
    monkeypatch.setattr("bpe_explorer.compare.sizes.LARGEST", 258)
    text = Corpus("abcdefg abcdefg")
    found = sweep(text, text, bpe.Settings())
    assert [size.vocab_size for size in found.doublings()] == [256, 258]


def test_both_curves_count_the_bytes_of_special_tokens():
    found = sweep(Corpus("low<s>low<s>"), Corpus("low<s>"), Settings(special_tokens=("<s>",)))
    assert (found.training[0].tokens, found.held_out[0].tokens) == (12, 6)
    assert [size.held_out_tokens for size in found.doublings()] == [6, 4]


def test_the_table_rounds_a_gain_as_the_sentence_does(open_page):
    app = open_page("compare", part="size", example="python-manual")
    gains = app.dataframe[0].value.set_index("Size")["Gain"].dropna()
    assert f"Doubling to 512 saves {gains[512]:.1%}" in words(app)
    assert words(app).count(f"{gains.iloc[-1]:.1%}.") == 1


@pytest.mark.parametrize("algorithm", ["bpe", "wordpiece", "unigram"])
def test_the_current_size_is_bpes_and_a_click_gives_bpe_another(open_page, algorithm):
    app = open_page("compare", example="story", part="size", algorithm=algorithm)
    assert "current size is 970." in str(app.get("vega_lite_chart")[0].proto.spec)
    [sizes] = [each for each in app.button_group if "512" in map(str, each.options)]
    assert sizes.value is None
    assert not sizes.set_value(512).run().exception
    assert app.session_state["workspace"].run().tokenizer.vocab_size == 512
