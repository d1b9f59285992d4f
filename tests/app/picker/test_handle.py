import pytest

from bpe.comparison import measure
from bpe.settings import Settings
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.training import train
from bpe_explorer.picker.handle import Handle, fixed_baselines, word_baseline
from tests.support import MULTILINGUAL, TURTLE


@pytest.mark.parametrize("text", [TURTLE, MULTILINGUAL])
def test_a_handle_measures_as_the_library_does(text):
    corpus = Corpus(TURTLE)
    trained = Handle.from_run(train(corpus, Settings("chars")))
    for each in (*fixed_baselines(), word_baseline(corpus), trained):
        assert each.measure(Corpus(text)) == measure(each.label, each.notation.tokenizer, text)
