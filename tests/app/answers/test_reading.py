from bpe_explorer.answers.reading import Answer, Entry, Reading

READING = Reading(
    ("Left", "Right"),
    [Entry(1, "u g", ("u", "g")), Entry(2, "pun"), Entry(3, "h ug", ("h", "ug"))],
)


def test_edits_to_the_table_hold_until_the_text_changes():
    answer = Answer("typed")
    edited, added = {1: {"Left": " u ", "Right": "n"}}, [{"Left": "p"}, {"Right": None}]
    answer.edit(READING.rows, READING.columns, edited, added, deleted_rows=[0])
    assert answer.rows(READING) == [
        Entry(2, "pun", ("u", "n")),
        READING.rows[2],
        Entry(0, "", ("p", "")),
    ]
    answer.write("typed again")
    assert answer.rows(READING) == READING.rows
