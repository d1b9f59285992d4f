from collections import Counter
from itertools import pairwise

import pytest
import regex

import bpe
from bpe.checking import judging
from bpe.settings import PRESETS
from bpe.text.split import PATTERNS, count_words
from bpe.textbook import replace_pair
from bpe_explorer.corpus.examples import EXAMPLES
from tests.support import TURTLE, sample

END = "<|endoftext|>"
STORY = sample("story.txt")[:1500].replace("\n\n", END) + END * 9 + " aaaa" * 9


def student(mistake=None, pattern=PATTERNS["gpt2"]):
    """A CS336 trainer, written without the library's, with at most one mistake."""

    def train(text, n_merges):
        parts = [text] if mistake == "special_tokens" else text.split(END)
        used = r"\S+" if mistake == "split" else pattern
        words = [word.encode() for part in parts for word in regex.findall(used, part)]
        words = dict.fromkeys(words) if mistake == "word_counts" else words
        corpus, merges = [[bytes([byte]) for byte in word] for word in words], []
        while len(merges) < n_merges:
            counts = Counter(pair for word in corpus for pair in pairwise(word))
            if mistake == "overlaps":
                for pair in [pair for pair in counts if pair[0] == pair[1]]:
                    counts[pair] = sum(replace_pair(w, pair, None).count(None) for w in corpus)
            if not counts or (mistake == "min_count" and max(counts.values()) < 2):
                break
            ids = {b"".join(pair): at for at, pair in enumerate(merges, 256)}
            order = sorted(counts, reverse=True)
            if mistake == "tie_ids":
                order.sort(key=lambda pair: [-ids.get(half, half[0]) for half in pair])
            best = max(counts if mistake == "ties" else order, key=counts.get)
            merges.append(best)
            corpus = [replace_pair(word, best, b"".join(best)) for word in corpus]
        return merges

    return train


MISTAKES = ["ties", "split", "special_tokens", "overlaps", "word_counts"]


def test_right_work_is_right_as_bytes_strings_and_ids():
    merges, ours = student()(STORY, 40), bpe.train(STORY, PRESETS["cs336"]).merges[:40]
    shifted = [tuple(half + (half > 255) for half in merge[:2]) for merge in ours]
    as_text = [(left.decode(), right.decode()) for left, right in merges]
    in_a_file = [tuple(half.replace(" ", "Ġ") for half in pair) for pair in as_text]
    for form in (merges, as_text, in_a_file, ours, {m[:2]: m.id for m in ours}, shifted):
        report = bpe.check_merges(form, STORY)
        assert (report.ok, report.step, report.cause) == (True, None, None)


@pytest.mark.parametrize("mistake", [*MISTAKES, "tie_ids"])
def test_the_cause_of_a_wrong_list_is_named(mistake):
    merges, right = student(mistake)(STORY, 40), student()(STORY, 40)
    step = next(at for at, (a, b) in enumerate(zip(merges, right, strict=True), 1) if a != b)
    report = bpe.check_merges(merges, STORY)
    assert (report.ok, report.step, report.cause, report.text) == (False, step, mistake, STORY)


@pytest.mark.parametrize("mistake", ["split", "special_tokens", "ties"])
def test_a_long_text_is_split_in_one_other_way_at_most(mistake, monkeypatch):
    text, split = STORY * 200, []
    monkeypatch.setattr(
        judging, "count_words", lambda *given: split.append(given) or count_words(*given)
    )
    report = bpe.check_merges(student(mistake)(STORY * 2, 40), text)
    assert (len(text) > judging.LONG_TEXT, report.cause) == (True, mistake)
    assert len(split) <= 2


def test_characters_in_place_of_bytes_are_named_as_text_and_as_code_points():
    for merges in [("é", "é"), ("éé", "a")], [(233, 233)]:
        assert bpe.check_merges(merges, "ééa\nééa\néé").cause == "base"


def test_a_stated_count_is_part_of_its_step():
    first, second, *_ = bpe.train(TURTLE).merges
    report = bpe.check_merges([first, second._replace(count=5)], TURTLE, bpe.Settings())
    assert str(report) == "Merge 2 is (b'lo', b'w'), with a count of 4, and not 5."


def test_a_list_that_differs_in_two_ways_gets_no_cause():
    merges = bpe.train(STORY, "cs336", split="words", ties="first").merges[:40]
    assert bpe.check_merges([merge[:2] for merge in merges], STORY).cause is None


def test_no_cause_is_named_unless_it_gives_the_whole_list():
    report = bpe.check_merges([("l", "o"), ("e", "r")], TURTLE, bpe.Settings())
    assert (report.step, report.cause) == (2, None)
    assert str(report) == (
        "Merge 2 is (b'e', b'r'), with a count of 2.\n"
        "It should be (b'lo', b'w'), with a count of 4."
    )
    assert not bpe.check_merges([], TURTLE)
    assert "right half of merge 1 is not a token" in str(bpe.check_merges([("l", "ow")], TURTLE))


def test_ties_may_be_free_and_training_may_go_on():
    report = bpe.check_merges([("c", "d"), ("e", "f"), ("a", "b")], "ab cd ef " * 2, "hugging-face")
    assert (report.cause, "any of the tied pairs" in str(report)) == ("ties", True)
    assert bpe.check_merges([("g", "o"), ("go", "</w>"), ("u", "p")], "go go up", "sennrich")
    assert bpe.check_merges([], "up", "sennrich")


@pytest.mark.parametrize("name", sorted(PRESETS.keys() & EXAMPLES.keys() - {"cs336"}))
def test_a_textbooks_preset_has_its_examples_conventions(name):
    assert vars(PRESETS[name]) | {"max_merges": 0} == vars(EXAMPLES[name].settings) | {
        "max_merges": 0
    }


@pytest.mark.parametrize(
    "call",
    [
        lambda: bpe.check_merges("l o", TURTLE),
        lambda: bpe.check_merges([("l",)], TURTLE),
        lambda: bpe.check_merges([], TURTLE, like="cs337"),
    ],
)
def test_a_wrong_call_gets_a_clear_error(call):
    with pytest.raises(bpe.InputError):
        call()
