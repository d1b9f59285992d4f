import bpe
from bpe.app.encode.ids import unfold
from bpe.app.stepper import figures
from bpe.app.stepper.notation import Lexicon
from tests.support import TURTLE

TURTLE_BPE = bpe.train(TURTLE)


def test_an_id_unfolds_layer_by_layer():
    assert unfold(259, Lexicon(TURTLE_BPE)) == [
        "259",
        "(32, 258)",
        "(32, (257, 101))",
        "(32, ((256, 119), 101))",
        "(32, (((108, 111), 119), 101))",
    ]
    assert figures.tree(257, Lexicon(TURTLE_BPE)).root == [257, [256, [108], [111]], [119]]
