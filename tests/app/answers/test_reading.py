from bpe_explorer.answers.reading import Answer, Reading, Row

READING = Reading(
    ("Left", "Right"),
    [Row(1, "u g", ("u", "g")), Row(2, "pun"), Row(3, "h ug", ("h", "ug"))],
)


def test_edits_to_the_table_hold_until_the_text_changes():
    answer = Answer("typed")
    edited, added = {1: {"Left": " u ", "Right": "n"}}, [{"Left": "p"}, {"Right": None}]
    answer.edit(READING.rows, READING.columns, edited, added, deleted_rows=[0])
    assert answer.rows(READING) == [
        Row(2, "pun", ("u", "n")),
        READING.rows[2],
        Row(0, "", ("p", "")),
    ]
    answer.write("typed again")
    assert answer.rows(READING) == READING.rows
