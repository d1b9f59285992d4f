import pytest

from bpe.comparison import measure
from bpe.settings import Settings
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.method import Method
from bpe_explorer.corpus.training import train
from bpe_explorer.picker.handle import Handle, fixed_baselines, word_baseline
from tests.support import MULTILINGUAL, TURTLE


@pytest.mark.parametrize("text", [TURTLE, MULTILINGUAL])
def test_a_handle_measures_as_the_library_does(text):
    corpus = Corpus(TURTLE)
    trained = Handle.from_run(train(corpus, Settings("chars")))
    for each in (*fixed_baselines(), word_baseline(corpus), trained):
        assert each.measure(Corpus(text)) == measure(each.label, each.notation.tokenizer, text)


@pytest.mark.parametrize(
    "method",
    [
        Method(),
        Method("wordpiece"),
        Method("unigram"),
        Method(own_merges=((0, (ord("w"), ord("e"))),)),
        Method(start="superbpe"),
    ],
)
@pytest.mark.parametrize("settings", [Settings(), Settings(lowercase=True, special_tokens=("er",))])
def test_what_a_training_knows_of_its_text_is_what_encoding_finds(method, settings):
    corpus = Corpus(f"{TURTLE} Low, low, lower")
    whole = Handle.from_run(train(corpus, settings, method))
    for each in (whole, whole.first(1)) if method == Method() else (whole,):
        assert each.measure(corpus) == measure(each.label, each.tokenizer, corpus.text)
        assert each.loss(corpus).is_serious == method.used(settings).lowercase
