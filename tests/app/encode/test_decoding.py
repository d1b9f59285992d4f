import pytest

import bpe
from bpe.notation import Notation
from bpe_explorer.encode.decoding import decoding, unfold
from tests.support import TURTLE

TURTLE_BPE = bpe.train(TURTLE)
LEXICON = Notation(TURTLE_BPE)


def test_an_id_unfolds_layer_by_layer():
    assert unfold(259, LEXICON) == [
        "259",
        "(32, 258)",
        "(32, (257, 101))",
        "(32, ((256, 119), 101))",
        "(32, (((108, 111), 119), 101))",
    ]


def test_a_long_text_is_decoded_whole_and_blames_no_character():
    text = "\n" + "".join(f"猫 {number} lower\n" for number in range(2000))
    shown, unfolded = decoding(TURTLE_BPE.encode(text), TURTLE_BPE, LEXICON)
    assert (shown.look, shown.whole, shown.note) == ([(text, "")], text, "")
    assert unfolded.note.startswith("The first 40 of ")


@pytest.mark.parametrize("copies", [1, 1000])
def test_part_of_a_character_is_shown_in_hex(copies):
    shown, _ = decoding([257] * copies + [240, 159], TURTLE_BPE, LEXICON)
    assert shown.look[:2] == [("low" * copies, ""), ("F0 9F", "code")]
    assert "part of a character" in shown.note


def test_ids_that_spell_too_much_are_refused():
    with pytest.raises(bpe.InputError, match="more than 1 MB"):
        decoding([259] * 200_001, TURTLE_BPE, LEXICON)
