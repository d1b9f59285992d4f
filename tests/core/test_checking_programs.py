import json
from collections import Counter
from itertools import pairwise

import pytest

import bpe
from bpe import textbook
from bpe.checking.texts import trainer_texts
from bpe.settings import PRESETS
from tests.core.plain_programs import (
    ENCODER,
    ENCODER_MUTANTS,
    END,
    TRAINER,
    TRAINER_MUTANTS,
    load,
)
from tests.support import sample, spell_all

train = load(TRAINER)["train"]
NEED_A_LONG_TEXT = {"stops after 100 merges", "read in chunks"}


@pytest.fixture(scope="module")
def tokenizer():
    texts = [sample("story.txt"), sample("python_code.txt"), " We've 1987, it's I'd...\n\n\n" * 9]
    return bpe.train(texts, "cs336")


@pytest.fixture(scope="module")
def vocab(tokenizer):
    """The numbering of most CS336 students, in which the special token comes before the merges."""
    *ordinary, special = spell_all(tokenizer)
    return dict(enumerate([*ordinary[:256], special, *ordinary[256:]]))


@pytest.fixture(scope="module")
def encoder(tokenizer, vocab):
    pairs = [tuple(map(tokenizer.token_bytes, merge[:2])) for merge in tokenizer.merges]
    ranks = {pair: rank for rank, pair in enumerate(pairs)}
    ids = {token: number for number, token in vocab.items()}
    return lambda *edit: load(ENCODER, *edit, ranks=ranks, ids=ids)["encode"]


def test_a_pass_says_what_was_tried_and_not_that_the_code_is_right(tokenizer, vocab, encoder):
    calls = []
    trained = bpe.check_trainer(lambda text, n: calls.append((text, n)) or train(text, n))
    texts, most = len(dict(calls)), max(n for _, n in calls)
    assert f"on {texts} texts, with up to {most} merges" in str(trained)
    assert most > 100
    encoded = bpe.check_encoder(encoder(), tokenizer, vocab=vocab)
    assert "Special tokens are kept whole" in str(encoded)
    for report in trained, encoded:
        assert (report.ok, report.cause, "right" in str(report)) == (True, None, False)


@pytest.mark.parametrize("name", TRAINER_MUTANTS)
def test_a_mutant_trainer_is_shown_a_small_text_on_which_it_is_wrong(name):
    *edit, cause = TRAINER_MUTANTS[name]
    mutant = load(TRAINER, *edit)["train"]
    report = bpe.check_trainer(mutant)
    assert (report.ok, report.cause) == (False, cause)
    assert len(report.text.replace(END, "")) <= 16 or name in NEED_A_LONG_TEXT
    assert len(str(report)) < 900
    size = report.step - (name == "one merge too many")
    assert mutant(report.text, size) != train(report.text, size)


@pytest.mark.parametrize("name", ENCODER_MUTANTS)
def test_a_mutant_encoder_is_shown_a_small_text_on_which_it_is_wrong(
    name, tokenizer, vocab, encoder
):
    *edit, cause = ENCODER_MUTANTS[name]
    mutant = encoder(*edit)
    report = bpe.check_encoder(mutant, tokenizer, vocab=vocab)
    assert (report.ok, report.cause) == (False, cause)
    assert len(report.text.replace(END, "")) <= 16
    assert mutant(report.text) != encoder()(report.text)


@pytest.mark.parametrize("name", ["jurafsky-martin", "sennrich"])
@pytest.mark.parametrize("is_careless", [False, True])
def test_words_as_spaced_strings_must_not_be_merged_by_replace(name, is_careless):
    def spaced(text, n_merges):
        words = [" ".join([*word, PRESETS[name].end_of_word]) for word in text.split()]
        for _ in range(n_merges):
            counts = Counter(pair for word in words for pair in pairwise(word.split()))
            yield (best := max(counts, key=counts.get))
            if is_careless:
                words = [word.replace(" ".join(best), "".join(best)) for word in words]
            else:
                merged = (textbook.replace_pair(w.split(), best, "".join(best)) for w in words)
                words = list(map(" ".join, merged))

    assert bpe.check_trainer(spaced, name).ok is not is_careless


@pytest.mark.parametrize("name", PRESETS)
def test_the_library_passes_under_every_preset(name):
    assert bpe.check_trainer(lambda text, n: bpe.train(text, name, max_merges=n).merges, name)
    tokenizer = bpe.train(sample("story.txt")[:900], name)
    assert bpe.check_encoder(tokenizer.encode, tokenizer)


def test_a_trainer_for_another_course_is_told_so():
    report = bpe.check_trainer(train, "minbpe-regex")
    assert (report.cause, "conventions of cs336" in str(report)) == ("conventions", True)


def test_a_trainer_may_read_its_text_from_a_file_in_text_mode(tmp_path):
    for text in trainer_texts([END]):
        (tmp_path / "corpus").write_bytes(text.encode())
        assert (tmp_path / "corpus").read_text("utf-8") == text


def test_another_numbering_needs_its_vocab(tokenizer, vocab, encoder):
    assert "vocab=" in str(bpe.check_encoder(encoder(), tokenizer))
    assert not bpe.check_encoder(tokenizer.encode, tokenizer, vocab=vocab)
    report = bpe.check_encoder(lambda text: [-5 for _ in encoder()(text)], tokenizer, vocab=vocab)
    assert "It gives [-5]" in str(report)


def test_an_encoder_may_refuse_special_tokens_or_take_them_for_text(tokenizer):
    def refusing(text):
        if END in text:
            raise ValueError
        return tokenizer.encode(text)

    for encode, how in (refusing, "refused"), (tokenizer.encode, "taken for plain text"):
        report = bpe.check_encoder(encode, tokenizer)
        assert (report.ok, f"Special tokens are {how}." in str(report)) == (True, True)


def test_an_exception_has_the_students_file_and_line_and_its_smallest_input():
    report = bpe.check_trainer(load(TRAINER, "word.encode()", "word.encode('ascii')")["train"])
    line = TRAINER[: TRAINER.index("word.encode()")].count("\n") + 1
    assert (report.ok, len(report.text)) == (False, 1)
    assert "fails with UnicodeEncodeError" in str(report)
    assert f'File "student.py", line {line}\n    return tuple(bytes' in str(report)


def test_an_exception_inside_a_library_is_placed_in_the_students_code(tokenizer):
    for encode in lambda text: json.loads("?"), lambda text: tokenizer.decode(text):
        line = encode.__code__.co_firstlineno
        assert f'File "{__file__}", line {line}\n' in str(bpe.check_encoder(encode, tokenizer))


def test_a_crash_on_the_empty_text_hides_no_worse_fault(tokenizer):
    def unsplit(text):
        return textbook.encode(text[0] + text[1:], tokenizer.model.rules)

    report = bpe.check_encoder(unsplit, tokenizer)
    wrong, crash = str(report).split("\n\n")
    assert (report.cause, repr(report.text) in wrong) == ("split", True)
    assert crash.startswith("encode('') fails with IndexError")

    report = bpe.check_encoder(
        lambda text: tokenizer.encode(text[0] + text.encode("ascii").decode()[1:]), tokenizer
    )
    worse, crash = str(report).split("\n\n")
    assert ("UnicodeEncodeError" in worse, "encode('') fails" in crash) == (True, True)
    assert bpe.check_encoder(lambda text: tokenizer.encode(text or " "), tokenizer).text == ""


def test_a_trainer_that_runs_out_of_pairs_is_told_why():
    report = bpe.check_trainer(load(TRAINER, *TRAINER_MUTANTS["str.split"][:2])["train"])
    wrong, crash = str(report).split("\n\n")
    assert ("whitespace is dropped" in wrong, "ValueError" in crash) == (True, True)


def test_a_trainer_that_is_wrong_on_a_small_text_is_spared_the_long_ones():
    lengths, mutant = [], load(TRAINER, "pair[0] + pair[1]", "pair[1] + pair[1]")["train"]
    assert not bpe.check_trainer(lambda text, n: lengths.append(len(text)) or mutant(text, n))
    assert max(lengths) <= 200


def test_a_result_of_the_wrong_type_is_explained(tokenizer):
    assert "list of pairs" in str(bpe.check_trainer(lambda text, n: ({}, train(text, n))))
    assert "list of ids" in str(bpe.check_encoder(lambda text: None, tokenizer))
    assert "list of ids" in str(bpe.check_encoder(tokenizer.tokens, tokenizer))


@pytest.mark.parametrize(
    "call",
    [
        lambda: bpe.check_trainer([]),
        lambda: bpe.check_trainer(train, "cs337"),
        lambda: bpe.check_trainer(train, bpe.Settings(min_count=10**6)),
        lambda: bpe.check_encoder(len, "gpt2"),
        lambda: bpe.check_encoder(len, bpe.train("ab"), vocab={b"a": 97}),
        lambda: bpe.check_encoder(len, bpe.train("ab"), vocab=[b"a"]),
    ],
)
def test_a_wrong_call_gets_a_clear_error(call):
    with pytest.raises(bpe.InputError):
        call()
