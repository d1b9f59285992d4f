import pytest

from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.runs import train_shared
from bpe.app.picker.lineup import Entrant, Lineup, fixed_baselines, word_baseline
from bpe.comparison import measure
from bpe.settings import Settings
from tests.support import MULTILINGUAL, TURTLE


@pytest.mark.parametrize("text", [TURTLE, MULTILINGUAL])
def test_the_short_cuts_measure_what_encoding_does(text):
    corpus = Corpus(TURTLE)
    trained = Entrant.from_run(train_shared(corpus, Settings("chars")), corpus)
    for each in (*fixed_baselines(), word_baseline(corpus), trained):
        assert each.measure(Corpus(text)) == measure(each.name, each.tokenizer, text)


def test_a_dropped_tokenizer_stays_out_and_one_opened_later_joins():
    lineup = Lineup()
    lineup.choose(["t5-small"], opened=["gpt2"])
    assert lineup.names(["gpt2", "roberta-base"]) == ["t5-small", "roberta-base"]
