import pytest

from bpe.comparison import measure
from bpe.settings import Settings
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.training import train_shared
from bpe_explorer.picker.handle import Handle, fixed_baselines, word_baseline
from bpe_explorer.picker.view.compared import Compared
from tests.support import MULTILINGUAL, TURTLE


@pytest.mark.parametrize("text", [TURTLE, MULTILINGUAL])
def test_the_short_cuts_measure_what_encoding_does(text):
    corpus = Corpus(TURTLE)
    trained = Handle.from_run(train_shared(corpus, Settings("chars")), corpus)
    for each in (*fixed_baselines(), word_baseline(corpus), trained):
        assert each.measure(Corpus(text)) == measure(each.label, each.notation.tokenizer, text)


def test_a_dropped_tokenizer_stays_out_and_one_opened_later_joins():
    compared = Compared()
    compared.choose(["t5-small"], opened=["gpt2"])
    assert compared.names(["gpt2", "roberta-base"]) == ["t5-small", "roberta-base"]
