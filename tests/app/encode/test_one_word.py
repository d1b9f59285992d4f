import json
import math
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe.trained_tokenizer import TrainedTokenizer
from bpe.unigram.model import Unigram
from bpe_explorer.encode.encoding import encode
from bpe_explorer.encode.word.by_probability import path_reasons
from bpe_explorer.encode.word.by_rank import whole_words_note
from bpe_explorer.encode.word.focus import Focus, focus_on
from bpe_explorer.encode.word.steps import one_word
from bpe_explorer.picker.published import open_by_name
from bpe_explorer.tokens.cards import Part
from bpe_explorer.tokens.layout import Cut
from tests.app.encode.reading import explain, handle
from tests.support import TURTLE, any_settings, corpora

COURSE = "hug " * 10 + "pug " * 5 + "pun " * 12 + "bun " * 4 + "hugs " * 5
WORDS = bpe.Settings(base="chars", split="words", max_merges=3)
COUNTS = {"h": 15, "u": 36, "g": 20, "hu": 15, "ug": 20, "p": 17, "pu": 17, "n": 16, "un": 16}
COUNTS |= {"b": 4, "bu": 4, "s": 5, "hug": 15, "gs": 5, "ugs": 5}
UNIGRAM = TrainedTokenizer(
    Unigram([each.encode() for each in COUNTS], [math.log(n / 210) for n in COUNTS.values()], None),
    WORDS,
)
NO_RULE = "The tokenizer has learned no merge for these two."
TWO_WORDS = "The tokenizer sees two words here, and cuts up each on its own."


def test_bpe_goes_by_rank_and_not_from_the_left():
    rows, reasons = explain(handle(bpe.train("bc bc bc ab ab", WORDS)), "x abc", token=1)
    assert rows == [
        ("merge 1", "a b c", "b + c goes before a + b, which is merge 2."),
        ("tokens", "a bc", "No merge fits these, so they are the tokens."),
    ]
    assert reasons == [
        ("<unk> a", "Pre-tokenization", TWO_WORDS),
        ("a bc", "Subwords", NO_RULE),
    ]


def test_the_rival_is_the_merge_that_wants_the_same_token():
    chosen = handle(bpe.train("bc bc bc bc xy xy xy ab ab", WORDS))
    assert [note for *_, note in explain(chosen, "xyabc")[0][:2]] == [
        "b + c goes before a + b, which is merge 3.",
        "x + y is the only merge that fits.",
    ]
    assert explain(chosen, "xybc")[0][0][2] == "b + c goes before x + y, which is merge 2."


def test_a_word_that_is_looked_up_whole_shows_the_merges_that_built_it():
    chosen = handle(bpe.from_tiktoken(bpe.train(TURTLE).to_tiktoken(), "gpt2"))
    assert [row[:2] for row in explain(chosen, "low")[0]] == [
        ("merge 1", "l o w"),
        ("merge 2", "lo w"),
        ("tokens", "low"),
    ]
    texts = ("low lowe", "low slow", "slow")
    notes = [whole_words_note(chosen.tokenizer.bpe, encode(chosen.tokenizer, t)) for t in texts]
    assert [note[:9] for note in notes] == ["Each word", "Some word", ""]


def test_a_token_that_no_merges_build_is_not_given_any():
    model = {"vocab": {"a": 0, "b": 1, "ab": 2, "aba": 3}, "merges": ["a b"], "ignore_merges": True}
    chosen = handle(bpe.load(json.dumps({"model": model})))
    assert explain(chosen, "aba")[0] == [("whole", "aba", "")]


def test_a_merge_that_is_not_in_use_is_named():
    _, reasons = explain(handle(bpe.train(TURTLE)).first(1), "low")
    assert reasons == [
        ("lo w", "Subwords", "Merge 2 would join them, but it is past the merges in use.")
    ]


def test_a_special_token_is_the_reason_for_both_its_boundaries():
    chosen = handle(bpe.train(TURTLE, bpe.Settings(special_tokens=("<s>",))))
    _, reasons = explain(chosen, "a<s>b", token=1, special_tokens=True)
    assert [each[:2] for each in reasons] == [
        ("a <s>", "Special tokens"),
        ("<s> b", "Special tokens"),
    ]


@pytest.mark.slow
@pytest.mark.usefixtures("models")
def test_a_split_that_keeps_a_merge_from_its_pair_is_named():
    _, reasons = explain(open_by_name("gpt2"), "Hi.\n\nBye")
    assert reasons[0] == (
        "↵ ↵",
        "Pre-tokenization",
        "Merge 373 would join them into ↵↵, but pre-tokenization put them in two words.",
    )


def test_wordpiece_shows_the_candidates_that_failed():
    chosen = handle(bpe.train_wordpiece(COURSE, WORDS))
    rows, reasons = explain(chosen, "bugs")
    assert rows == [
        ("match 1", "b", "The vocabulary lacks bugs bug bu "),
        ("match 2", "b ##u", "The vocabulary lacks ##ugs ##ug "),
        ("match 3", "b ##u ##gs", ""),
        ("tokens", "b ##u ##gs", ""),
    ]
    assert reasons[1] == (
        "##u ##gs",
        "Subwords",
        "##u is the longest token that fits from its start.",
    )
    assert explain(chosen, "bum")[0][-2:] == [
        ("no match", "b ##u", "The vocabulary lacks ##m "),
        ("tokens", "[UNK]", "There is no going back, so the whole word is unknown."),
    ]


def test_unigram_shows_its_winner_its_runner_up_and_every_edge():
    rows, reasons = explain(handle(UNIGRAM), "unhug")
    # 16 x 15 / 210², and 36 x 16 x 15 / 210³
    assert rows[:2] == [("likeliest", "un hug", "sum −5.21"), ("runner-up", "u n hug", "sum −6.98")]
    edges = sorted(" ".join(tokens for _, tokens, _ in rows[2:]).split())
    assert edges == ["g", "h", "hu", "hug", "n", "u", "u", "ug", "un"]
    assert reasons == [("un hug", "Subwords", "No token of the vocabulary spans this place.")]


@pytest.mark.slow
@given(st.text("hugpnbs", min_size=2, max_size=7))
def test_a_unigram_boundary_costs_what_trying_every_cut_finds(word):
    def score(cuts):
        edges = [0, *cuts, len(word)]
        parts = [word[start:end] for start, end in pairwise(edges)]
        return sum(math.log(COUNTS[p] / 210) if p in COUNTS else -math.inf for p in parts)

    places = range(1, len(word))
    ways = [
        [at for at, on in zip(places, each, strict=True) if on]
        for each in product((0, 1), repeat=len(places))
    ]
    cut = 0
    for pair, _, reason in explain(handle(UNIGRAM), word)[1]:
        cut += len(pair.split()[0])
        loss = max(map(score, ways)) - max(score(way) for way in ways if cut not in way)
        expected = "No token" if loss == math.inf else f"{loss:.3g} lower" if loss > 1e-9 else "tie"
        assert expected in reason


@pytest.mark.parametrize("algorithm", ["bpe", "wordpiece", "unigram"])
@pytest.mark.slow
@given(corpora, corpora, any_settings(), st.integers(0, 200))
def test_any_token_is_explained_with_all_its_boundaries(algorithm, corpus, text, settings, number):
    train = {
        "bpe": bpe.train,
        "wordpiece": bpe.train_wordpiece,
        "unigram": lambda *given: bpe.train_unigram(*given, vocab_size=300),
    }[algorithm]
    chosen = handle(train(corpus + " ab", settings))
    encoding = encode(chosen.tokenizer, text * 3)
    assert list(encoding.ids) == chosen.tokenizer.encode(text * 3)
    if not (ids := encoding.ids):
        return
    focus = focus_on(encoding, chosen.notation, number % len(ids))
    start, stop = focus.tokens.start, focus.tokens.stop
    ladder, boundaries = one_word(chosen, encoding, focus)
    assert start <= number % len(ids) < stop
    if algorithm != "unigram":  # whose lattice has its unknowns not yet joined
        assert [cell.ids[0] for cell in ladder.rows[-1].cells] == list(ids[start:stop])
    around = ids[max(0, start - 1) : stop + 1]
    assert [(row.left.id, row.right.id) for row in boundaries.rows] == list(pairwise(around))


def test_the_end_of_a_long_word_is_matched_as_inside_it():
    rows, _ = explain(handle(bpe.train_wordpiece(COURSE, WORDS)), "b" + "ugs" * 500, token=1000)
    assert rows[0][:2] == ("match 1", "##u")
    assert rows[-2][1] == rows[-1][1] == " ".join(["##u ##gs"] * 6)


def test_a_text_that_is_one_word_with_byte_fallback_as_in_llama_2():
    names = [*(f"<0x{byte:02X}>" for byte in range(256)), "▁", "a", "b", "▁a", "▁ab"]
    model = {
        "vocab": {name: token for token, name in enumerate(names)},
        "merges": ["▁ a", "▁a b"],
        "byte_fallback": True,
    }
    normalizer = {"type": "Replace", "pattern": {"String": " "}, "content": "▁"}
    chosen = handle(bpe.load(json.dumps({"model": model, "normalizer": normalizer})))
    rows, reasons = explain(chosen, " ab" * 50 + "é", token=51)
    assert [label for label, _, _ in rows] == ["", "merge 1", "merge 2", "tokens"]
    assert rows[-1][1] == "▁ab ▁ab ▁ab ⟨C3⟩ ⟨A9⟩"
    assert {each[1:] for each in reasons} == {("Subwords", NO_RULE)}


def test_a_merge_that_the_split_forbids_is_named():
    tokenizer = bpe.train("xy xy xy ab ab", WORDS)
    assert explain(handle(tokenizer), "a b", token=0)[1] == [
        (
            "a b",
            "Pre-tokenization",
            "Merge 2 would join them into ab, but pre-tokenization put them in two words.",
        )
    ]


def test_unigram_says_what_the_best_path_across_a_cut_would_lose():
    vocabulary = [b"a", b"b", b"c", b"ab", b"bc"]
    for ab, verdict in (-3, "scores 2 lower"), (-1, "is just as likely, and loses the tie"):
        model = Unigram(vocabulary, [-1, -1, -1, ab, -1], None)
        _, reasons = explain(handle(TrainedTokenizer(model, WORDS)), "c abc", token=1)
        assert reasons[-1][2] == f"The best path with no cut here, through ab, {verdict}."


def test_a_words_boundaries_end_at_the_next_word_and_one_token_has_none():
    chosen = handle(bpe.train("ab ab", WORDS))
    assert [each[0] for each in explain(chosen, "ab ba", token=0)[1]] == ["ab b"]
    encoding = encode(chosen.tokenizer, "ab")
    _, boundaries = one_word(chosen, encoding, focus_on(encoding, chosen.notation, 0))
    assert (boundaries.rows, boundaries.note) == ([], "The text is one token, so it is not split.")


def test_a_rank_file_is_called_bpe():
    opened = bpe.from_tiktoken(bpe.train(TURTLE).to_tiktoken(), "gpt2")
    assert opened.model.algorithm == "BPE"
    assert repr(opened) == "<BPE tokenizer: 260 tokens>"


def test_a_detour_through_part_of_a_character_knows_that_character():
    every_byte = [bytes([byte]) for byte in range(256)]
    model = Unigram([*every_byte, "猫".encode()[:2]], [-1] * 256 + [-3], None)
    reason = path_reasons(model, "猫", Focus("猫", range(3), range(3)))
    half = Part(0, (None, None))
    assert reason(half, half, 1)[1] == Part(256, (None, Cut("猫", 2, 3)))


def test_the_page_opens_on_a_word_with_a_ladder_that_fits_a_screen():
    chosen = handle(bpe.train("lower lower internationalization internationalization"))
    rows, _ = explain(chosen, "a xylophone internationalizations slower")
    assert rows[-1][:2] == ("tokens", "␣ s lower")
