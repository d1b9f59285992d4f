import html
import json
import random
import re
from dataclasses import replace
from functools import partial
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import bpe
from bpe.formats.byte_level import to_visible
from bpe.notation import Notation
from bpe.settings import PRESETS
from bpe_explorer.answers.merge_list import read_merge_list
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.picker.exports import merges_csv
from bpe_explorer.practice.board import words_at
from bpe_explorer.practice.exercises import MERGES, SHEET_PARTS, OnSheet, exercise
from bpe_explorer.practice.homework import check_homework
from bpe_explorer.practice.worksheet import _exercise
from bpe_explorer.recording.merging import record_training
from bpe_explorer.tokens.cards import as_text
from tests.app.reading import link_to, notices, payloads, words
from tests.support import any_settings, corpora, sample

STORY = sample("story.txt")[:3000]


def check(written, corpus, chosen):
    verdict, notation, *_ = check_homework(read_merge_list(written).rows, corpus, chosen)
    return verdict.outcome, " ".join(map(partial(as_text, notation), verdict.lines))


def checked(written, example="hugging-face", **changes):
    return check(written, EXAMPLES[example].read(), replace(EXAMPLES[example].settings, **changes))


@pytest.mark.parametrize(
    "written",
    [
        "u g\nu n\nh ug",
        "\ufeffu+g\r\nu + n\r\n\r\nh+ug\r\n",
        "u + g; u + n; h + ug.",
        "U+g, u+n, h+ug,",
        "u+g=ug;u+n=un;h+ug=hug.",
        "u g.\nU n.\nH ug → hug.",
        "(u, g), (u, n)\n(h, ug)",
        "1. u + g (20); 2. u + n (16); 3. h + ug (15).",
        "u g: 20\nu + n: 16\nh ug:15",
        "(b'u', b'g'),\n(b'u', b'n'),\n(b'h', b'ug'),",
        "u,g,20\nu,n,16\nh,ug,15",
        "1. u + g → ug (20)\n2) u, n = un [16]\n(3) (h, ug) -> hug, 15",
        "Merges:\nStep 1: Merge ('u','g') -> 'ug' (freq: 20)\nBest pair: (‘u’, ‘n’)\n- **h + ug**",
        "pair 0: u g -> ug (frequency 20)\npair 1: u n -> un (frequency 16)\npair 2: h ug -> hug",
        "```python\nmerges = [\n  (b'u', b'g'),  # 20\n  ('u', 'n'),\n  ('h', 'ug'),\n]\n```",
        "Out[7]: {('h', 'ug'): 2, ('u', 'g'): 0, ('u', 'n'): 1}",
        "OrderedDict([(('u', 'g'), 20), (('u', 'n'), 16), (('h', 'ug'), 15)])",
        '{"merges": ["u g", "u n", "h ug"]}',
        "#version: 0.2 - Trained by `huggingface/tokenizers`\nu g\nu n\nh ug\n",
        "| # | Merge | Count |\n|-|-|-|\n| 1 | u + g | 20 |\n| 2 | `u n` | 16 |\n| 3 | h, ug | |",
        "count;left;right\n20;u;g\n16;u;n\n15;h;ug",
        "  left right  count\n0    u     g     20\n1    u     n     16\n2    h    ug     15",
    ],
)
def test_each_form_is_right_and_with_another_pair_is_wrong_at_that_step(written):
    assert checked(written) == ("right", "Right: 3 merges checked, and no mistake.")
    outcome, text = checked(re.sub(r"(?<![\w\\])(u?)n(?!\w)", r"\1p", written))
    assert (outcome, text[:14]) == ("wrong", "Step 2 differs")


TURTLE = "l o\nlo w\nlow e\n"


@pytest.mark.parametrize(
    ("example", "written", "outcome", "said"),
    [
        ("turtle", TURTLE + "Merge 4: (' ', 'lowe') ->  lowe", "right", "4 merges"),
        ("turtle", TURTLE + "Ġ + lowe -> Ġlowe", "right", "4 merges"),
        ("turtle", TURTLE + "_ lowe", "unread", "_ is not a token"),
        ("turtle", TURTLE + "whitespace + lowe", "unread", "whitespace is not a token"),
        ("turtle", "merge 1/2: (108, 111) -> 256 (b'lo') had 4 occurrences", "right", "1 merge"),
        ("turtle", "(108, 111) -> 257\n(257, 119) -> 258", "right", "2 merges"),
        ("turtle", "L o\nLo + w.", "right", "2 merges"),
        ("turtle", "l O", "unread", "O is not a token"),
        ("turtle", "(108, 111) 256\n(256, 119) 257", "right", "2 merges"),
        ("turtle", "(108, 111) 4\n(256, 119) -> 4", "right", "2 merges"),
        ("turtle", "(108, 111) 256\n(256, 119) 256", "wrong", "and not 256 times"),
        ("turtle", "(256, 119)\n(108, 111)", "wrong", "The token 256 has not been made yet"),
        ("turtle", "l o\nlow e\nlo w", "wrong", "Step 2 differs from these rules. The token low "),
        ("turtle", "l o\nlow ?", "unread", "? is not a token"),
        ("turtle", "o w\nl ow", "wrong", "you get if a tie goes to the pair that sorts last"),
        ("turtle", TURTLE + "␣ lowe\n␣lowe r", "right", "5 merges checked, and no mistake."),
        ("wikipedia", "a a -> Z\na b -> Y\nZ Y -> X", "right", "3 merges"),
        ("japanese", "E3 + 81", "right", "1 merge"),
        ("sennrich", "e s\nes t</w>\nl o", "wrong", "if the marker </w> is joined"),
        ("jurafsky-martin", "e r\nn e\ner _", "wrong", "Step 2 differs"),
        ("jurafsky-martin", "e r\nn e\nne w\nl o", "wrong", "Step 2 differs"),
        ("hugging-face", "u g (20)\nh ug (15)\nu n (16)", "wrong", "Step 2 differs"),
        ("hugging-face", "u g\np u\nand so on, until the end", "wrong", "Step 2 differs"),
        ("hugging-face", "u g\nu g", "wrong", "u + g does not occur here"),
        ("hugging-face", "1. u + g (20 = hug 10 + pug 5 + hugs 5)", "unread", "line 1"),
        ("hugging-face", "Merge 1: u + g -> ug, tokens: 93", "unread", "line 1"),
        ("hugging-face", "1. u + g\n2. u + n\n3. Pun", "unread", "line 3"),
        ("hugging-face", "1. u + g\n3. h + ug", "wrong", "Step 2 differs"),
        ("hugging-face", "21 u g", "unread", "line 1"),
        ("hugging-face", "left,right,count\nu,g,20.0", "right", "1 merge"),
        ("hugging-face", "u g\nWe do not merge (p, u) here\nu n", "unread", "line 2"),
        ("hugging-face", "h u 15\nu g 20\np u 17", "wrong", "Step 1 differs"),
        ("hugging-face", "Counter({('u', 'g'): 20, ('p', 'u'): 17})", "unread", "line 1"),
        ("hugging-face", "u g → gu", "unread", "Its pair makes ug"),
        ("hugging-face", "u g 7\nu n 8", "wrong", "and not 7 times"),
        ("hugging-face", "left\tright\nu\tg\np u", "unread", "line 3"),
        ("hugging-face", "u g (21)", "wrong", "occurs 20 times, and not 21"),
        ("hugging-face", "u g\np u", "wrong", "p + u occurs 12 times, but u + n occurs 16"),
        ("hugging-face", "u g\nh ug\nu n", "wrong", "each word counts once"),
        ("hugging-face", "```", "unread", "Write one merge on each line"),
    ],
)
def test_a_verdict_and_its_reason(example, written, outcome, said):
    found, text = checked(written, example)
    assert found == outcome
    assert said in text


def test_a_capital_that_the_corpus_has_is_a_letter_of_its_own():
    assert check("L o", "low low Lo", bpe.Settings(split="words"))[0] == "wrong"


def test_a_list_may_go_past_the_minimum_count_until_no_pair_is_left():
    said = partial(check, corpus="go go up", chosen=PRESETS["sennrich"])
    assert said("g o")[1].endswith("Training would go on.")
    assert said("g o; go </w>; u p") == ("right", "Right: 3 merges checked, and no mistake.")
    assert said("g o; go </w>; p </w>")[0] == "wrong"
    assert said("g o; go </w>; u p; up </w>; g o")[1].endswith("no pair is left to merge.")


def test_another_convention_is_only_a_hint():
    corpus = "hug hug hug pug pug pun pun pun pun bun hugs"
    outcome, text = check("u g\nu n\nh ug\np un", corpus, bpe.Settings())
    assert outcome == "wrong"
    assert "Your whole list is what you get if words are split apart" in text
    assert "whole list" not in check("u g\nu n\nh ug\np un\n? ? ?", corpus, bpe.Settings())[1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"split": "words"}, "words are split apart"), ({"ties": "first"}, "comes first in the text")],
)
def test_a_mistaken_cs336_trainer_is_wrong_with_its_cause(change, cause):
    tokenizer = bpe.train(STORY, "cs336", max_merges=60, **change)
    outcome, text = check(repr(spelled(tokenizer, tokenizer.merges)), STORY, PRESETS["cs336"])
    assert (outcome, cause in text.partition("Your whole list")[2]) == ("wrong", True)


@pytest.mark.parametrize("first_id", [256, 257])
def test_cs336_ids_may_start_after_the_special_token(first_id):
    merges = bpe.train(STORY, "cs336", max_merges=60).merges
    pairs = [tuple(half + (first_id - 256) * (half > 255) for half in m[:2]) for m in merges]
    for written in repr(pairs), "\n".join(map(str, pairs)):
        assert check(written, STORY, PRESETS["cs336"])[1].startswith("Right: 60 merges")


@pytest.mark.slow
@pytest.mark.parametrize("form", ["{} {}", "{step}. {} + {} → {} ({count})"])
def test_on_200_worksheets_the_key_is_right_and_one_wrong_step_is_wrong_there(form):
    chance = random.Random(0)
    for sheet, part in product(range(1, 201), SHEET_PARTS):
        task, at = OnSheet(sheet, part).exercise(), chance.randrange(MERGES)
        text, rules, key = task.corpus.text, task.run.settings, task.run.tokenizer
        assert check(lines(form)(key, key.merges), text, rules)[0] == "right"

        pair = chance.choice(sorted(words_at(task.run, at).pairs - {key.merges[at][:2]}))
        theirs = record_training(text, rules, own_merges={at: pair}).tokenizer
        goes_on = lines(form)(theirs, theirs.merges).split("\n")
        only_that_step = lines(form)(key, key.merges).split("\n")
        only_that_step[at] = goes_on[at]
        for written in goes_on, only_that_step:
            outcome, said = check("\n".join(written), text, rules)
            assert (outcome, said[:14]) == ("wrong", f"Step {at + 1} differs"), (sheet, written)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("link", "written", "outcome", "is_offered"),
    [
        ({}, "o w\nl ow", "wrong", True),
        ({"example": "jurafsky-martin"}, "r _\ne r_", "wrong", False),
        ({"exercise": "sheet-7-2"}, None, "right", False),
        ({"exercise": "c0ffee"}, None, "right", False),
    ],
)
def test_the_page_judges_by_the_rules_that_it_states(open_page, link, written, outcome, is_offered):
    app = open_page("practice", drill="homework", **link)
    if "exercise" in link:
        task = exercise(link["exercise"])
        written = FORMS["ours"](task.run.tokenizer, task.run.merges)
        assert ", ".join(f"{word} × {count}" for word, count in task.counts.items()) in words(app)
    app.text_area[-1].set_value(written).run()
    shown = json.dumps(payloads(app, "practice"))
    assert (f'"{outcome}"' in shown, "whole list" in shown) == (True, outcome == "wrong")
    assert ("Use those settings" in [button.label for button in app.button]) == is_offered
    assert "A tie goes to the pair that comes first in the text." in words(app)


@pytest.mark.parametrize("between", ["\t", " "])
def test_our_own_answer_key_is_read(between):
    task = exercise("7")
    table = re.search(r"<table><tr><th>Merge.*?</table>", _exercise(task, with_answers=True))[0]
    rows = (re.findall(r"<t[dh]>([^<]*)", row) for row in table.split("<tr>")[1:])
    written = html.unescape("\n".join(map(between.join, rows)))
    assert check(written, task.corpus.text, task.run.settings)[1].startswith("Right: 4 merges")


@pytest.mark.slow
def test_an_empty_corpus_is_asked_for(open_page):
    app = open_page("practice", **link_to("", {}), drill="homework")
    assert "There is no corpus" in notices(app.text_area[-1].set_value("l o").run())


def test_a_list_that_is_too_long_is_refused():
    with pytest.raises(bpe.InputError, match="5,000 merges"):
        checked("u g\n" * 5001)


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
    assume(spelled(tokenizer, merges) != spelled(tokenizer, tokenizer.merges))
    outcome, text = check(FORMS[form](tokenizer, merges), corpus, chosen)
    assert outcome != "right", text


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(EXAMPLES.keys() - {"python-manual"}))
def test_every_examples_list_is_right_in_every_form(name):
    corpus, chosen = EXAMPLES[name].read(), replace(EXAMPLES[name].settings, max_merges=300)
    tokenizer = bpe.train(corpus, chosen)
    for form, write in (FORMS | (BYTE_FORMS if chosen.base == "bytes" else {})).items():
        said = check(write(tokenizer, tokenizer.merges), corpus, chosen)[1]
        assert said.startswith(f"Right: {len(tokenizer.merges)} merges checked"), form


@pytest.mark.parametrize("form", sorted(FORMS))
@pytest.mark.parametrize("corpus", ['xa"x""x"', "'x' 'x'a xa xa b'x'b", "‘x’'x' ‘x’a xa", "2`;"])
def test_a_token_that_looks_quoted_keeps_its_quotes(corpus, form):
    tokenizer = bpe.train(corpus, min_count=1)
    assert check(FORMS[form](tokenizer, tokenizer.merges), corpus, bpe.Settings())[0] == "right"


def test_a_digit_is_a_token_in_a_numbered_list():
    assert check("1. a 2\n2. a2 2", "a22 a22", bpe.Settings(split="words"))[0] == "right"


def test_a_comma_belongs_to_a_token_that_was_made_with_it():
    assert check("1. a ,\n2. a, b", "a,b a,b", bpe.Settings(split="words"))[0] == "right"


def test_counts_that_fall_to_one_are_not_taken_for_ranks():
    written = "[(('a', 'b'), 2), (('c', 'd'), 1)]"
    assert check(written, "ab ab cd", bpe.Settings(split="words", min_count=1))[0] == "right"
