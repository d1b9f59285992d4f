import json
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import pairwise

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import bpe
from bpe.formats.byte_level import to_visible
from bpe.notation import Notation
from bpe_explorer.answers.merge_list import read_merge_list
from bpe_explorer.answers.reading import Row
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.picker.exports import merges_csv
from bpe_explorer.practice.homework import check_homework
from bpe_explorer.tokens.cards import as_text
from bpe_explorer.tokens.wording import TIE_NAMES
from tests.app.practice import homework_samples as samples
from tests.app.practice.keyboard import on_screen
from tests.support import any_settings, corpora


def check(written, corpus, chosen):
    verdict, notation, _ = check_homework(read_merge_list(written).rows, corpus, chosen)
    return verdict.outcome, " ".join(map(partial(as_text, notation), verdict.lines))


def checked(written, example="hugging-face", **changes):
    return check(written, EXAMPLES[example].read(), replace(EXAMPLES[example].settings, **changes))


@pytest.mark.parametrize("written", samples.RIGHT)
def test_a_right_list_is_right_however_it_is_written(written):
    assert checked(written) == ("right", "Right: 3 merges checked, and no mistake.")


@pytest.mark.parametrize("written", samples.RIGHT)
def test_the_same_list_with_another_pair_is_wrong_at_that_step(written):
    changed = samples.with_p_for_n(written)
    assert changed != written
    outcome, text = checked(changed)
    assert (outcome, text[:18]) == ("wrong", "Step 2 goes wrong."), changed


@pytest.mark.parametrize(("written", "reason"), samples.WRONG)
def test_the_first_wrong_step_is_explained(written, reason):
    outcome, text = checked(written)
    assert outcome == "wrong"
    assert reason in text


@pytest.mark.parametrize(("written", "line"), samples.UNREAD)
def test_a_line_that_may_be_a_merge_is_neither_skipped_nor_wrong(written, line):
    outcome, text = checked(written)
    assert outcome == "unread"
    assert text.startswith(f"Could not read line {line} ")


@pytest.mark.parametrize("written", samples.NEVER_RIGHT)
def test_a_mistake_is_not_missed_however_it_is_written(written):
    assert checked(written)[0] != "right"


@pytest.mark.parametrize("heading", ["Pair counts:", "Corpus:", "After that:", "Updated vocab:"])
@pytest.mark.parametrize(
    "merge", ["p u", "p + u", "p + u (12)", "('p', 'u')", "p + u → pu (12)", "Best: p u"]
)
@pytest.mark.parametrize("between", [" ", "\n", "\n(u, n): 16\n(h, ug): 15\n"])
def test_no_merge_hides_in_the_working(heading, between, merge):
    assert checked(f"1. u + g → ug\n{heading}{between}{merge}")[0] != "right"


@pytest.mark.parametrize("last", samples.SPACE_AND_LOWE)
def test_a_space_may_be_written_in_many_ways(last):
    expected = ("right", "Right: 4 merges checked, and no mistake.")
    assert checked(f"l o\nlo w\nlow e\n{last}", "turtle") == expected


@pytest.mark.parametrize(("example", "written", "merges"), samples.OTHER_CORPORA)
def test_markers_bytes_ids_and_letters_as_names(example, written, merges):
    assert checked(written, example)[1].startswith(f"Right: {merges} merge")


def test_skipped_lines_are_listed():
    reading = read_merge_list(
        "Homework 2\n\n| Left | Right |\n|--|--|\n| u | g |\nThat is all of it."
    )
    assert [each.line for each in reading.skipped] == [1, 3, 6]
    assert [row.line for row in reading.rows] == [5]


def test_what_is_too_long_is_refused_or_unread():
    with pytest.raises(bpe.InputError, match="at most 5,000 merges"):
        read_merge_list(repr([("u", "g")] * 5001))
    assert checked("u g, " * 40_000)[0] == checked("x" + "[" * 100_000)[0] == "unread"


@pytest.mark.slow
def test_a_text_of_other_lines_is_refused_before_its_end():
    with pytest.raises(bpe.InputError, match="lines hold no merge"):
        read_merge_list("Title\n" * 30_000)


def test_no_merge_at_all_is_unread():
    assert checked("My homework")[0] == "unread"


def test_a_mistake_before_an_unread_line_stands():
    assert checked("p u\nand then p with u")[0] == "wrong"


def test_the_verdict_is_about_the_table():
    example = EXAMPLES["hugging-face"]
    for cells, outcome in [
        (("u", "g", "", "", ""), "right"),
        (("u", "", "", "", ""), "unread"),
        (("u", "g", "", "many", ""), "unread"),
        (("u", "n", "", "", ""), "wrong"),
    ]:
        rows = [Row(1, "scribble", cells)]
        assert check_homework(rows, example.read(), example.settings).verdict.outcome == outcome


def test_an_underscore_is_no_space_where_the_corpus_has_underscores():
    corpus, chosen = "x ab ab ac ad _b", bpe.Settings()
    assert [check(each, corpus, chosen)[0] for each in ("␣ a", "_ a", "_ b")] == [
        "right",
        "unread",
        "wrong",
    ]


def test_a_list_that_is_right_under_another_rule_is_told_which():
    outcome, text = checked("s t\ne st\no w", "cs336", ties="first")
    assert outcome == "right"
    assert text.startswith("Your list is right under another tie rule: “Greatest bytes”.")
    assert "It differs from “First in the text”, set here, at step 1." in text
    assert "s + t does tie with e + s at 9" in checked("s t\ne st", "sennrich")[1]


CODES = "#version: 0.2\ns t</w>\ne st</w>\nl o\nw est</w>\nn e\nne west</w>\nlo w</w>"


def test_a_codes_file_of_subword_nmt_has_its_marker_joined():
    assert checked(CODES, "sennrich", joined_marker=True, ties="greatest")[1].startswith("Right: 7")
    example = EXAMPLES["sennrich"]
    result = check_homework(read_merge_list(CODES).rows, example.read(), example.settings)
    assert result.verdict.outcome == "right"
    assert result.settings == replace(example.settings, joined_marker=True, ties="greatest")
    assert "joined to the last letter" in checked(CODES, "sennrich")[1]
    assert checked(CODES.replace("n e\n", "i d\n"), "sennrich")[1].startswith("Step 5 goes wrong")


def test_a_list_with_a_marker_that_the_settings_lack_is_told_where_they_part():
    assert checked("e s\nes t\nest </w>", "sennrich", end_of_word="", max_merges=3) == (
        "right",
        "Your list is right with the marker </w> as a symbol of its own. "
        "Under the settings here, it differs at step 3.",
    )
    assert "CLIP, and the tie rule “Greatest bytes”." in checked(CODES, "sennrich")[1]


@pytest.mark.parametrize(
    ("marker", "split", "outcome"),
    [
        ("_", "words", "right"),
        ("_", "space", "wrong"),
        ("</w>", "space", "right"),
        ("<w>", "space", "right"),
    ],
)
def test_a_marker_of_one_character_is_tried_only_where_spaces_are_dropped(marker, split, outcome):
    assert check(f"b {marker}", "ab cb db", bpe.Settings("chars", split))[0] == outcome


def test_the_settings_own_marker_may_be_joined():
    chosen = bpe.Settings("chars", "words", "END")
    assert "the marker END joined" in check("a + bEND", "ab ab", chosen)[1]


def test_a_short_list_is_told_that_training_goes_on():
    assert checked("u g\nu n") == (
        "right",
        "Right: 2 merges checked, and no mistake. Training would go on after your last merge.",
    )


def test_the_merges_before_an_unread_line_are_vouched_for():
    assert checked("u g\nu +")[1].endswith("1 merge checked, and no mistake.")
    assert "no mistake" not in checked("u +")[1] + checked("u g\np u")[1]


def numbered(pairs, numbers, corpus, chosen):
    rows = [Row(1, "", (*pair, "", "", str(n))) for pair, n in zip(pairs, numbers, strict=False)]
    verdict, notation, _ = check_homework(rows, corpus, chosen)
    return as_text(notation, verdict.lines[0])


@pytest.mark.parametrize(
    ("numbers", "said"),
    [
        ([20, 16, 15], "Right"),
        *(([first], "Right") for first in (0, 1, 7, 8, 256, 257)),  # there are 7 base symbols
        *(([first], f"occurs 20 times, not {first}.") for first in (2, 6, 9, 255, 258)),
        ([40, 41, 42], "Right"),
        ([40, 41, 43], "occurs 20 times, not 40."),
        ([1, 3], "u + n is number 2, not 3."),
        ([20, 2], "u + n occurs 16 times, not 2."),
    ],
    ids=str,
)
def test_a_bare_number_is_a_count_unless_it_starts_a_row_of_ranks_or_ids(numbers, said):
    example, pairs = EXAMPLES["hugging-face"], [("u", "g"), ("u", "n"), ("h", "ug")]
    assert said in numbered(pairs, numbers, example.read(), example.settings)


@pytest.mark.parametrize("numbers", [[1, 1, 1], [1, 2, 3], [1, 2], [9, 10, 11, 12]], ids=str)
def test_the_next_numbers_tell_a_first_rank_from_a_count_of_one(numbers):
    chosen = bpe.Settings("chars", "words", min_count=1)
    assert numbered(["ab", "cd", "ef", "gh"], numbers, "ab cd ef gh", chosen).startswith("Right")


@pytest.mark.parametrize(
    ("written", "corpus"),
    [
        ("1 2", "12 12"),
        ("49 50", "12 12"),
        ("1 2\n12 3", "123 123"),
        ("97 98\n256 99", "abc abc"),
        ("9 97", "\ta\ta"),
    ],
)
def test_digits_are_text_where_the_corpus_has_them_and_ids_elsewhere(written, corpus):
    assert check(written, corpus, bpe.Settings(split="none"))[0] == "right"


@pytest.mark.parametrize(("name", "outcome"), [("Z", "right"), ("ZZ", "wrong"), ("z", "wrong")])
def test_only_one_capital_letter_can_name_a_new_token(name, outcome):
    assert checked(f"u + g = {name}")[0] == outcome


def test_a_digit_that_is_both_a_character_and_an_id_is_the_character():
    assert check("1 2", "12 12 23", bpe.Settings("chars", "words"))[0] == "right"
    assert "2 + 3 occurs once" in check("2 3", "12 12 23", bpe.Settings("chars", "words"))[1]


def test_a_list_that_starts_with_ids_is_all_ids():
    # The token 97, written out, is learned before the id 97 of `a` is used.
    assert check("57 55\n97 98", "97 97 97 ab ab", bpe.Settings(split="words"))[0] == "right"


def test_a_list_with_gpt2s_sign_for_a_space_is_in_its_signs_for_all_bytes():
    assert check("Ġ Ã\nĠÃ ©", " é é", bpe.Settings())[0] == "right"
    assert check("é a", "éa éa", bpe.Settings("chars", "words"))[0] == "right"


@pytest.mark.parametrize(("first", "name"), [(257, "257"), (0, "256"), (1, "256")])
def test_a_students_ids_name_tokens_and_their_ranks_do_not(first, name):
    pairs, chosen = [("97", "98"), (name, "99")], bpe.Settings(split="words")
    assert numbered(pairs, [first, first + 1], "abc abc", chosen).startswith("Right")
    pairs[1] = "1", "99"
    assert "goes wrong" in numbered(pairs, [first, first + 1], "abc abc", chosen)


def test_a_list_may_not_run_past_the_end():
    written = "l o\nlo w\nlow e\n␣ lowe\ns t"
    assert "Step 5 goes wrong. Training is over" in checked(written, "turtle")[1]


def lines(form):
    def written(tokenizer, merges):
        label = Notation(tokenizer).label
        return "\n".join(
            form.format(*map(label, merge[:3]), count=merge.count, step=step)
            for step, merge in enumerate(merges, start=1)
        )

    return written


def spelled(tokenizer, merges):
    return [tuple(map(tokenizer.token_bytes, merge[:2])) for merge in merges]


def visible(tokenizer, merges):
    return [" ".join(map(to_visible, pair)) for pair in spelled(tokenizer, merges)]


def our_csv(tokenizer, merges):
    return merges_csv(merges, Notation(tokenizer)).decode()


FORMS = {
    "ours": lines("{} + {} = {}"),
    "bare": lines("{} {}"),
    "numbered": lines("{step}. {} + {} → {} ({count})"),
    "tabs": lambda *given: "left\tright\tcount\n" + lines("{}\t{}\t{count}")(*given),
    "python": lambda *given: repr(spelled(*given)),
    "ranks": lambda *given: "{%s}" % ", ".join(f"{p}: {n}" for n, p in enumerate(spelled(*given))),  # noqa: UP031
    "printed": lambda *given: "\n".join(f"Best pair: {pair}" for pair in spelled(*given)),
    "csv": our_csv,
}
BYTE_FORMS = {
    "merges.txt": lambda *given: "\n".join(["#version: 0.2", *visible(*given)]),
    "json": lambda *given: json.dumps({"model": {"merges": visible(*given)}}, indent=1),
    "minbpe": lambda _, merges: repr({merge[:2]: merge.id for merge in merges}),
}
awkward_corpora = corpora | st.text("a1+,'\"(=:.-|#*_ ", max_size=30)


@pytest.mark.slow
@settings(max_examples=150)
@given(awkward_corpora, any_settings(), st.sampled_from(sorted(FORMS)))
def test_a_right_answer_is_never_called_wrong(corpus, chosen, form):
    tokenizer = bpe.train(corpus, chosen)
    assume(tokenizer.merges)
    outcome, text = check(FORMS[form](tokenizer, tokenizer.merges), corpus, chosen)
    assert outcome == "right" or (outcome == "unread" and form not in ("ours", "csv")), text


@pytest.mark.slow
@settings(max_examples=150)
@given(awkward_corpora, any_settings(), st.sampled_from(sorted(FORMS)), st.data())
def test_a_changed_merge_is_never_called_right(corpus, chosen, form, data):
    tokenizer = bpe.train(corpus, chosen)
    assume(tokenizer.merges)
    merges = list(tokenizer.merges)
    at = data.draw(st.integers(0, len(merges) - 1))
    tokens = st.sampled_from(sorted({token for merge in merges[: at + 1] for token in merge[:2]}))
    merges[at] = merges[at]._replace(left=data.draw(tokens), right=data.draw(tokens))
    for rule in TIE_NAMES:  # the change may be what another tie rule would do
        other = bpe.train(corpus, replace(chosen, ties=rule))
        assume(spelled(other, other.merges[: len(merges)]) != spelled(tokenizer, merges))
    assert check(FORMS[form](tokenizer, merges), corpus, chosen)[0] != "right"


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(EXAMPLES.keys() - {"python-manual"}))
def test_every_examples_list_is_right_in_every_form_and_as_typed_from_the_screen(name):
    corpus, chosen = EXAMPLES[name].read(), replace(EXAMPLES[name].settings, max_merges=300)
    tokenizer = bpe.train(corpus, chosen)
    notation = Notation(tokenizer)
    forms = FORMS | (BYTE_FORMS if chosen.base == "bytes" else {})
    answers = {form: write(tokenizer, tokenizer.merges) for form, write in forms.items()}
    answers["typed"] = "\n".join(
        " + ".join(on_screen(notation, token) for token in merge[:2]) for merge in tokenizer.merges
    )
    right = f"Right: {len(tokenizer.merges)} merges checked"
    said = {form: check(written, corpus, chosen)[1] for form, written in answers.items()}
    assert {form: text for form, text in said.items() if not text.startswith(right)} == {}


STEPS = ["{left} {right}", "{left} + {right} → {token}", "{step}. {left} {right} ({count})"]
COUNTS = ["{} {} {}", "({}, {}): {}"]
WORDS = ["{word} = {tokens}", "{word}: {tokens}", "{tokens} ({count})"]
word_counts = st.dictionaries(st.text("bdegu", min_size=2, max_size=4), st.integers(1, 9))


@pytest.mark.slow
@settings(max_examples=150)
@given(word_counts, st.sampled_from(STEPS), st.data())
def test_working_between_right_steps_never_makes_them_wrong(words, step_form, data):
    corpus = " ".join(Counter(words).elements())
    chosen = bpe.Settings("chars", "words", max_merges=4)
    tokenizer = bpe.train(corpus, chosen)
    assume(tokenizer.merges)
    heading, form = data.draw(st.booleans()), data.draw(st.sampled_from(COUNTS + WORDS))
    written = []
    for done, merge in enumerate(tokenizer.merges):
        cut = {word: tokenizer.first(done).tokens(word) for word in words}
        pairs = Counter(pair for word in corpus.split() for pair in pairwise(cut[word]))
        if form in COUNTS and len(pairs) > 1:
            written += ["Pair counts:"] * heading
            written += [form.format(*pair, count) for pair, count in pairs.items()]
        elif form in WORDS and done:
            written += ["Corpus:"] * heading
            written += [form.format(word=w, tokens=" ".join(cut[w]), count=words[w]) for w in words]
        left, right, token = map(Notation(tokenizer).label, merge[:3])
        step = {"left": left, "right": right, "token": token, "count": merge.count}
        written.append(step_form.format(step=done + 1, **step))
    assert check("\n".join(written), corpus, chosen)[0] != "wrong", "\n".join(written)


def test_a_doubt_vouches_only_for_the_merges_before_it():
    assert checked("u g\nu n\nhug = h ug\npun = p un\nh ug")[1] == (
        "Could not read line 3 (“hug = h ug”). It may show a word's tokens. If it is no merge, "
        "delete it. If it is, write it like the others. "
        "Up to there, 2 merges checked, and no mistake."
    )


def test_the_last_of_pair_counts_that_lead_nowhere_is_a_row_and_not_skipped():
    written = "u g\nPair counts:\nu n 16\np u 12"
    reading = read_merge_list(written)
    assert [[each.line for each in part] for part in (reading.rows, reading.skipped)] == [
        [1, 4],
        [2, 3],
    ]
    assert "It may be one of the pair counts" in checked(written)[1]


@pytest.mark.parametrize(
    ("written", "corpus", "chosen"),
    [
        ("␣ + a = ␣a\n␣a b\nc + d = cd", "x a a ab ab cd cd cd", bpe.Settings()),
        (
            "b + _ = b_\na b_\nc + d = cd",
            "ab ab eb fb cd cd cd",
            bpe.Settings("chars", "words", "_"),
        ),
    ],
)
def test_a_word_is_known_with_its_space_or_its_marker(written, corpus, chosen):
    assert "may show a word's tokens" in check(written, corpus, chosen)[1]


@pytest.mark.parametrize(
    "written",
    ["u g -> 100\nu n -> 101", "u g id 11\nu n id 12", "{30: ('u', 'g'), 31: ('u', 'n')}"],
)
def test_two_ids_that_are_called_so_may_start_anywhere(written):
    assert checked(written)[1].startswith("Right: 2 merges")


def test_ids_are_judged_once_they_are_known_to_be_ours():
    verdicts = [checked(written, "turtle")[0] for written in ("119 101", "75 78", "108 111\n75 78")]
    assert verdicts == ["wrong", "unread", "wrong"]


def test_a_step_written_twice_and_a_marker_by_another_name_are_unread():
    assert checked("Merge 1: u g\nMerge 1: u g\nMerge 2: u n")[0] == "unread"
    assert checked("Merge 1: u g\nMerge 2: u g")[0] == "wrong"
    assert checked("e s\nes t\nest EOW", "sennrich")[0] == "unread"


@pytest.mark.parametrize(
    ("written", "corpus"),
    [
        ("1 2", "12 12"),
        ("1 2\n12 3", "123 123"),
        ("1 2\n12 a", "12a 12a"),
        ("1 0", "a1 a1"),  # the corpus lacks a 0, so these are the ids of a and 1
    ],
)
def test_numbers_that_could_be_ids_are_text_if_the_first_two_are_in_the_corpus(written, corpus):
    assert check(written, corpus, bpe.Settings("chars", "words"))[0] == "right"


def test_in_gpt2s_signs_a_letter_is_one_byte_even_where_it_is_a_token_too():
    corpus = "Ã, Ã,1Ã,2Ã,3 é è"
    assert check("Ã ĥ\nÃĥ ,\nĠ Ã", corpus, bpe.Settings())[1].startswith("Right: 3 merges")


def test_a_sign_that_could_be_a_space_is_named_as_written_if_the_corpus_has_neither():
    assert "_ + a does not occur" in check("_ a", "abab", bpe.Settings())[1]


def test_ids_may_start_at_two_after_one_base_symbol():
    pairs, chosen = [("0", "0"), ("2", "2")], bpe.Settings("chars", "words")
    assert numbered(pairs, [2, 3], "aaaa aaaa", chosen).startswith("Right")


@pytest.mark.parametrize(("numbers", "step"), [([40, 41, 42, 44], 4), ([1, 1, 3], 3)], ids=str)
def test_the_first_numbers_settle_what_the_later_ones_are(numbers, step):
    chosen = bpe.Settings("chars", "words", min_count=1)
    said = numbered(["ab", "cd", "ef", "gh"], numbers, "ab cd ef gh", chosen)
    assert said.startswith(f"Step {step} goes wrong")


def test_a_count_after_an_arrow_is_a_count():
    assert checked("u g -> 20")[0] == "right"


def test_the_tie_rule_that_is_set_is_the_one_that_others_are_compared_with():
    assert "It differs from “First in the text”" in checked("s t", "cs336", ties="first")[1]
    assert checked("s t\nw i", "cs336", ties="first")[1].count("Before that, your list") == 1
