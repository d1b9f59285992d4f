import pytest

from bpe.app.compare.scores import Score, score_table, scores_csv, verdict
from bpe.app.corpus.corpus import Corpus
from bpe.comparison import Measurement


def measured(name, tokens, unknown=0, round_trip=True):
    return Measurement(name, tokens, 10, 5, 30 / tokens, unknown, round_trip and not unknown)


def scored(name, tokens, new=None, **loss):
    return Score("", measured(name, tokens, **loss), new)


BYTE = scored("byte", 30)


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        (scored("word", 5, unknown=1), "1 of those is unknown"),
        (scored("word", 5, round_trip=False), "decoding does not give the text back"),
        (scored("word", 5, unknown=2), "2 of those are unknown"),
        (scored("word", 5, measured("word", 4, 1)), "on new text 1 token in 4 is unknown"),
        (
            scored("word", 5, measured("word", 4, 3)),
            "on new text 3 tokens in 4 are unknown",
        ),
        (
            scored("word", 5, measured("word", 4, round_trip=False)),
            "decoding does not give new text back",
        ),
    ],
)
def test_a_tokenizer_that_loses_text_never_wins(word, reason):
    scores = [BYTE, word, scored("BPE", 20)]
    assert verdict(scores) == (
        "Without losing text, BPE needs the fewest tokens: 20.",
        f"The word tokenizer needs only 5, but {reason}.",
    )
    rows = score_table(scores, None, "", "", "").rows
    assert [row.cells[0].is_best for row in rows] == [False, False, True]
    assert [row.warning for row in rows] == ["", "loses text", ""]
    assert all(cell.is_lossy for cell in rows[1].cells)


def test_a_tie_names_all_and_a_win_for_word_has_its_caveat():
    assert verdict([scored("character", 30), BYTE, scored("BPE", 30)]) == (
        "Without losing text, character, byte and BPE tie for the fewest tokens: 30.",
        "",
    )
    assert "only while no word is new" in verdict([BYTE, scored("word", 5)])[1]


def test_a_lossy_bpe_is_put_down_to_its_settings():
    notes = [
        score_table([BYTE, scored("BPE", 20, round_trip=trip)], None, "", "", "").note
        for trip in (True, False)
    ]
    assert ["through its settings" in note for note in notes] == [False, True]


def test_a_files_name_is_no_formula_in_the_csv():
    lines = scores_csv([BYTE, scored("=1+1.json", 3)]).decode("utf-8-sig").splitlines()
    assert lines[1:] == ['"byte",30,10,5,1.0,0,True', '"\'=1+1.json",3,10,5,10.0,0,True']


def test_each_count_says_what_it_lost():
    scores = [
        scored("byte", 30, measured("byte", 8)),
        scored("word", 5, measured("word", 4, 3), round_trip=False),
    ]
    table = score_table(scores, Corpus("new text"), "", "", "")
    assert table.columns[-1].note == "“new text”"
    assert [[(cell.text, cell.note) for cell in row.cells] for row in table.rows] == [
        [("30", ""), ("10", ""), ("1.00", ""), ("8", "")],
        [("5", "round trip ✗"), ("10", ""), ("6.00", ""), ("4", "3 unknown")],
    ]


def test_nobody_wins_on_no_text():
    nothing = Score("", BYTE.measured._replace(tokens=0), None)
    assert verdict([nothing]) == ("There is no text to measure.", "")
