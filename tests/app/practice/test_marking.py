import csv
import io

import pytest

from bpe.errors import InputError
from bpe.text.reading import read_text
from bpe_explorer.answers.class_list import read_class_list, suggest_columns
from bpe_explorer.practice.exercises import OnSheet
from bpe_explorer.practice.marking import mark_answer, mark_class
from bpe_explorer.practice.worksheet import compact_key


def key(sheet, part, form="{} + {}"):
    run = OnSheet(sheet, part).exercise().run
    return [form.format(*map(run.notation.label, m[:2]), count=m.count) for m in run.merges]


def marked(data):
    answers = read_class_list(read_text(data))
    return [[*row.cells.values()] for row in mark_class(answers, suggest_columns(answers.header))]


def as_file(rows, encoding="utf-8", **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue().encode(encoding)


def form_export():
    first, second = key(7, 1), key(7, 2)
    repeated = [first[0], first[0], *first[2:]]
    return [
        ["Timestamp", "Your name", "Sheet number", "Exercise 1: merges", "Exercise 2: merges"],
        ["9:00", "Zoë", "7", "\n".join(first), "; ".join(second)],
        ["9:01", "B", "Sheet 7", "\n".join(repeated), "\n".join(second[:3])],
        ["9:02", "C", "seven", "\n".join(first), ""],
        ["9:03", "D", "7.0", "I do not know this", ""],
    ]


def test_the_compact_key_has_a_row_for_each_sheet_and_earns_full_marks():
    assert [row[2:4] for row in marked(compact_key(range(1, 81)))] == [[n, 8] for n in range(1, 81)]


@pytest.mark.parametrize(
    "saved",
    [{}, {"delimiter": ";"}, {"delimiter": "\t", "encoding": "utf-16"}],
)
@pytest.mark.parametrize("title", [[], [["Class 7", "spring", "worksheets"], []]])
def test_a_class_is_marked_however_its_file_was_saved(saved, title):
    rows = marked(as_file([*title, *form_export(), ["", ""]], **saved))
    assert [row[0] - len(title) for row in rows] == [2, 3, 4, 5]
    assert [row[1:-1] for row in rows] == [
        ["Zoë", 7, 8, 4, None, 4, None],
        ["B", 7, 4, 1, 2, 3, None],
        ["C", None, None, None, None, None, None],
        ["D", 7, None, None, None, 0, None],
    ]
    notes = [row[-1] for row in rows]
    assert notes[0] == ""
    assert notes[1].startswith("Exercise 1: Step 2 differs")
    assert notes[1].endswith("Exercise 2: It stops after step 3.")
    assert notes[2] == "“seven” is no sheet number."
    assert notes[3].startswith("Exercise 1: Could not read line 1 (“I do not know this”).")


@pytest.mark.parametrize("between", ["\n", "; ", ", ", ",\n"])
@pytest.mark.parametrize(
    "form", ["{} {}", "{}+{}", "({}, {})", "{} + {} ({count})", "{} {}, {count}"]
)
def test_merges_may_stand_on_one_line(form, between):
    assert mark_answer(between.join(key(3, 2, form)), OnSheet(3, 2).exercise()) == (4, None, "")


def test_two_swapped_steps_are_wrong_and_get_a_mark():
    mark = mark_answer("L + a; y + _; lan + _; la + n.", OnSheet(1, 2).exercise())
    assert (mark[:2], mark.note.endswith("The token lan has not been made yet.")) == ((2, 3), True)


@pytest.mark.parametrize(
    ("header", "student", "sheet", "first"),
    [
        ("Name|Sheet|Exercise 1 a) Find the merges|Exercise 1 b) Use your merges", [0], [1], []),
        ("Last name|First name|Question 1|Response 1|Question 2|Response 2", [], [], []),
        ("Name|Q1 Sheet number|Q2 Exercise 1", [0], [1], [2]),
        ("Name|Sheet of exercise 1|Merges", [0], [], []),
    ],
)
def test_a_column_is_suggested_only_if_it_alone_fits(header, student, sheet, first):
    assert list(suggest_columns(header.split("|")).values()) == [student, sheet, first, []]


def test_a_dash_is_no_answer_and_a_student_who_appears_twice_is_flagged():
    right = "; ".join(key(7, 1))
    rows = [[name, "7", right, "-"] for name in ("Al B", "C", "al  b", "", "")]
    rows = marked(as_file([["Name", "Sheet", "Exercise 1", "Exercise 2"], *rows]))
    assert [row[3] for row in rows] == [4] * 5
    assert [row[-1].removesuffix("Exercise 2: There is no answer.") for row in rows] == [
        *("This student is also in row 4. ", "", "This student is also in row 2. ", "", "")
    ]


def test_a_row_of_totals_gets_no_mark():
    rows = marked(as_file([*form_export(), ["", "", "21", "", ""]]))
    assert (rows[-1][3], rows[-1][-1]) == (None, "This row has no answers.")


@pytest.mark.parametrize(
    "graded", [("Points - {}", "Feedback - {}"), ("{} [Score]", "{} [Feedback]")]
)
def test_the_grading_columns_of_a_quiz_hold_no_merges(graded):
    asked = "Exercise 1: merges"
    header = ["Name", "Sheet", asked, *(each.format(asked) for each in graded)]
    (row,) = marked(as_file([header, ["A", "7", "\n".join(key(7, 1)[:3]), "0", "Good"]]))
    assert row[3] == 3


def test_a_row_with_too_many_cells_gets_no_mark():
    (row,) = marked(f"Student,Sheet,Exercise 1\nA,7,{','.join(key(7, 1))}".encode())
    assert (row[3], "more cells than the header" in row[-1]) == (None, True)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "not a table"),
        (b"Student,Sheet,Exercise 1\n", "no answers"),
        (b'Student,Sheet,Exercise 1\nA,7,"a t\nB,8,a t', "quotation mark"),
        (b"Wer,Blatt,Aufgabe\nA,7,a t", "Choose one column"),
        (b"Student,Sheet,Exercise 1\n" + b"A,7,a t\n" * 501, "501 rows"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_marked_is_told_why(data, said):
    with pytest.raises(InputError, match=said):
        marked(data)
