import subprocess
import sys
from itertools import chain, product
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bpe
from bpe import textbook
from bpe.merging.batch_encoder import BatchEncoder
from bpe.merging.model import BPE
from bpe.merging.trainer import Trainer
from bpe.model import Merge
from bpe.sequences import numbers_of
from bpe.settings import CHOICES
from bpe.text.alphabet import Alphabet
from bpe.text.split import count_words
from tests import naive
from tests.support import ROOT, TURTLE, WORKED, any_settings, corpora, spell_all, split_words

LOSSLESS_SPLITS = ["space", "gpt2", "gpt4", "gpt4o", "none"]


def spell(tokenizer, ids):
    return [tokenizer.token_bytes(token).decode() for token in ids]


@pytest.mark.parametrize("example", WORKED, ids=lambda example: example["name"])
def test_worked_example(example):
    tokenizer = bpe.train(example["corpus"], bpe.Settings(**example["settings"]))
    merges = [[*spell(tokenizer, (m.left, m.right)), m.count] for m in tokenizer.merges]
    assert merges == example["merges"]
    assert tokenizer.vocab_size == example["vocab_size"]
    for text, tokens in example["encodes"].items():
        assert spell(tokenizer, tokenizer.encode(text)) == tokens
    if "ids" in example:
        assert tokenizer.encode(example["corpus"]) == example["ids"]


@given(corpora, corpora, st.sampled_from(CHOICES["split"]), st.integers(1, 3))
def test_agrees_with_the_textbook(corpus, text, split, min_count):
    chosen = bpe.Settings(split=split, min_count=min_count, max_merges=30)
    tokenizer = bpe.train(corpus, chosen)
    merges = textbook.train(split_words(corpus, chosen), 30, min_count)
    assert list(tokenizer.model.rules.items()) == list(merges.items())
    ids = [token for word in split_words(text, chosen) for token in textbook.encode(word, merges)]
    assert tokenizer.encode(text) == ids
    assert tokenizer.decode(ids[1:]) == textbook.decode(ids[1:], merges)


@pytest.mark.slow
@settings(max_examples=600)
@given(corpora, any_settings(may_join_marker=True), st.sampled_from([1, 3, 100]))
def test_agrees_with_the_naive_trainer_and_encodes_to_its_final_state(corpus, chosen, many_gaps):
    merges, states = naive.train(corpus, chosen)
    with (
        patch("bpe.merging.tape.MANY_GAPS", many_gaps),
        patch("bpe.merging.tape_arrays.SORTED_AT_ONCE", 10 * many_gaps),
    ):
        tokenizer = bpe.train(corpus, chosen)
    assert list(tokenizer.merges) == merges
    assert tokenizer.encode(corpus) == list(chain.from_iterable(states[-1]))


@given(
    st.dictionaries(st.text("abc", min_size=1), st.integers(1, 9), min_size=1),
    st.sampled_from(CHOICES["ties"]),
    st.integers(1, 3),
    st.integers(1, 9),
)
def test_pairs_that_seemed_too_rare_to_win_are_found_again(words, ties, min_count, shown):
    chosen = bpe.Settings(split="words", ties=ties, min_count=min_count, max_merges=12)
    corpus = "".join(f"{word} " * count for word, count in words.items())
    # One symbol holds no pair, but so many of it make the text seem long.
    trainer = Trainer({**words, "z": 50_000}, chosen)
    for _ in trainer.run():
        trainer.best(shown)
    assert trainer.merges == naive.train(corpus, chosen)[0]


@pytest.mark.parametrize("many_gaps", [1, 100])
def test_tokens_too_large_for_16_bits_are_told_apart(many_gaps):
    units = "".join(map(chr, range(0x10000, 0x10000 + 2**16 + 1)))
    first, second, last = units[0], units[1], units[-1]
    chosen = bpe.Settings("chars", "words")
    with patch("bpe.merging.tape.MANY_GAPS", many_gaps):
        trainer = Trainer({units: 1, second + first: 2, second + last: 3}, chosen)
        merges = [(merge.left, merge.right, merge.count) for merge, _, _ in trainer.run()]
    assert merges == [(1, 2**16, 3), (1, 0, 2)]


@given(st.text("abcdefgh", min_size=30), st.sampled_from(CHOICES["ties"]), st.integers(1, 12))
def test_single_pairs_that_cannot_win_may_be_dropped(corpus, ties, merges):
    chosen = bpe.Settings(ties=ties, min_count=1, max_merges=merges)
    assert list(bpe.train(corpus, chosen).merges) == naive.train(corpus, chosen)[0]


@given(corpora, corpora, any_settings(may_join_marker=True))
def test_encoding_replays_the_merges_in_order(corpus, text, chosen):
    tokenizer = bpe.train(corpus, chosen)
    words = [tokenizer.alphabet.encode(word) for word in split_words(text, chosen)]
    for merge in tokenizer.merges:
        words = [textbook.replace_pair(word, (merge.left, merge.right), merge.id) for word in words]
    assert tokenizer.encode(text) == list(chain.from_iterable(words))
    by_rank = map(tokenizer.model.encode_word, split_words(text, chosen))
    assert list(by_rank) == list(map(list, words))
    for long_word in 0, 5, 100:  # as if the text were very long
        with (
            patch("bpe.distinct_words.CHUNK", 16),
            patch("bpe.merging.model.MANY_WORDS", 1),
            patch("bpe.merging.model.LONG_WORD", long_word),
        ):
            assert tokenizer.encode(text) == list(chain.from_iterable(words))


@pytest.mark.parametrize("split", LOSSLESS_SPLITS)
@given(corpus=corpora, text=st.text())
def test_lossless_settings_round_trip_any_text(split, corpus, text):
    tokenizer = bpe.train(corpus + text, bpe.Settings(split=split))
    assert tokenizer.decode(tokenizer.encode(text + corpus)) == text + corpus


def test_a_batch_finds_each_of_thousands_of_rules():
    pairs = list(product(range(32, 127), repeat=2))[::2]
    merges = [Merge(*pair, token, None) for token, pair in enumerate(pairs, start=256)]
    rules = {merge[:2]: [merge.id] for merge in merges}
    words = [*product(range(32, 127), repeat=2), (), (32,)]
    batch = BatchEncoder(numbers_of(merges))
    assert batch.encode(words) == [rules.get(word, list(word)) for word in words]
    assert [batch.rank(pair) for pair in (pairs[0], pairs[-1], (32, 33), (-1, -3))] == [
        0,
        len(pairs) - 1,
        None,
        None,
    ]


def test_overlaps_are_counted_but_merged_left_to_right():
    tokenizer = bpe.train("aaaaa")
    assert tokenizer.merges[0].count == 4
    assert tokenizer.encode("aaaaa") == [256, 256, 97]


def test_the_marker_is_not_the_same_characters_in_the_text():
    tokenizer = bpe.train("a_ a_ a", bpe.Settings(base="chars", split="words", end_of_word="_"))
    assert tokenizer.decode(tokenizer.encode("a_a _ a_")) == "a_a _ a_"
    assert tokenizer.first(0).encode("_") == [0, 2]


def test_an_unseen_character_is_unknown():
    tokenizer = bpe.train("ab ab", bpe.Settings(base="chars", split="words"))
    assert tokenizer.encode("abc") == [2, -1]
    assert tokenizer.decode([2, -1]) == "ab<unk>"
    assert tokenizer.vocab_size == 3


def test_lowercasing_may_add_a_character():
    tokenizer = bpe.train("İ", bpe.Settings(base="chars", lowercase=True))
    assert tokenizer.decode(tokenizer.encode("İ")) == "i\u0307"


def test_part_of_a_character_decodes_as_the_replacement_character():
    assert bpe.train(TURTLE).decode([257, 240, 159]) == "low\ufffd"


def test_a_token_thousands_of_merges_deep_is_spelled():
    half = "".join(map(chr, range(0x4E00, 0x4E00 + 3000)))
    tokenizer = bpe.train(half * 2, bpe.Settings(base="chars", split="none", max_merges=50_000))
    assert bpe.load(tokenizer.to_json()).token_bytes(tokenizer.vocab_size - 1) == half.encode()


def test_progress_is_told_of_each_merge():
    calls = []
    bpe.train(TURTLE, bpe.Settings(max_merges=3), progress=lambda *call: calls.append(call))
    assert calls == [(1, 3), (2, 3), (3, 3)]


@pytest.mark.parametrize(
    "invalid",
    [
        {"base": "words"},
        {"split": None},
        {"ties": ["first"]},
        {"min_count": 0},
        {"max_merges": -1},
        {"max_merges": 2.5},
        {"max_merges": True},
        {"lowercase": "yes"},
        {"end_of_word": "_"},
        {"end_of_word": None},
        {"joined_marker": True},
        {"pattern": 5},
        {"special_tokens": "<s>"},
        {"special_tokens": ["<s>", "<s>"]},
        {"special_tokens": [""]},
        {"end_of_word": "\ud800", "split": "words"},
    ],
)
def test_an_invalid_setting_is_refused(invalid):
    with pytest.raises(bpe.InputError):
        bpe.Settings(**invalid)


def test_importing_the_core_loads_no_heavy_library():
    heavy = "{'pandas', 'streamlit', 'altair', 'tokenizers', 'huggingface_hub', 'numpy'}"
    program = f"import sys, bpe; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT).strip() == b"set()"


@settings(max_examples=200)
@given(corpora, any_settings(), st.randoms(use_true_random=False))
def test_training_goes_on_rightly_after_any_pair_that_it_is_handed(corpus, chosen, random):
    trainer = Trainer(count_words(corpus, chosen), chosen)
    words = [list(trainer.alphabet.encode(word)) for word in split_words(corpus, chosen)]

    def choose():
        counts = textbook.count_pairs(words)
        if max(counts.values(), default=0) < chosen.min_count:
            assert trainer.winner() is None
            return None
        winner = naive.choose(chosen.ties, words, spell_all(trainer.tokenizer()))
        assert trainer.best(random.randint(1, 9))[0][2:4] == trainer.winner() == winner
        pair = random.choice([winner, random.choice(list(counts))])
        assert trainer.count(*pair) == counts[pair]
        return pair

    for (left, right, token, count), _, _ in trainer.run(choose):
        assert count == textbook.count_pairs(words)[left, right]
        words = [textbook.replace_pair(word, (left, right), token) for word in words]


@pytest.mark.parametrize("pair", [(98, 97), (-2, 97), (97, 999)])
def test_a_pair_that_does_not_occur_is_refused(pair):
    with pytest.raises(bpe.InputError, match="Merge 1 joins a pair that does not occur"):
        next(Trainer({"ab": 2}, bpe.Settings()).run(lambda: pair))


def test_no_merge_crosses_two_documents():
    tokenizer = bpe.train(iter(["ab", "ab", "ab"]), bpe.Settings(split="none", min_count=1))
    assert tokenizer.merges == ((97, 98, 256, 3),)


@pytest.mark.parametrize("text", [b"low", None, ["low", 5], ROOT])
def test_only_text_is_trained_on(text):
    with pytest.raises(bpe.InputError, match="takes a string"):
        bpe.train(text)


def test_special_tokens_are_cut_out_and_take_the_last_ids():
    chosen = bpe.Settings(split="none", lowercase=True, special_tokens=["<S>", "<S><S>"])
    tokenizer = bpe.train("Ab<S>ab<S><S>ab", chosen)
    assert (tokenizer.merges, tokenizer.vocab_size) == (((97, 98, 256, 3),), 259)
    assert tokenizer.encode("<S><S><S>ab", special_tokens=True) == [258, 257, 256]
    assert tokenizer.encode("<S>") == list(b"<s>")
    assert tokenizer.decode([256, 257]) == "ab<S>"


def test_a_joined_marker_gives_subword_nmts_merges():
    chosen = bpe.Settings("chars", "words", "</w>", ties="greatest", joined_marker=True)
    tokenizer = bpe.train("low " * 5 + "lower " * 2 + "newest " * 6 + "widest " * 3, chosen)
    merges = [" ".join(spell(tokenizer, merge[:2])) for merge in tokenizer.merges[:4]]
    assert merges == ["s t</w>", "e st</w>", "l o", "w est</w>"]
    assert tokenizer.decode(tokenizer.encode("slow  led")) == "slow led"


@pytest.mark.parametrize("ties", ["greatest", "smallest"])
@pytest.mark.parametrize("corpus", ["b_ b", "b b_"])
def test_a_character_wins_a_tie_against_the_marker_that_looks_like_it(corpus, ties):
    chosen = bpe.Settings("chars", "words", "_", ties=ties, min_count=1)
    trainer = Trainer(count_words(corpus, chosen), chosen)
    after_b = [right for *_, left, right, _ in trainer.best(3) if left == 1]
    assert after_b == [0, trainer.alphabet.marker_id]


def test_each_token_knows_the_merge_that_made_it():
    tokenizer = bpe.train("abab abab", bpe.Settings(special_tokens=["<s>"]))
    assert list(map(tokenizer.merge_for, range(255, 259))) == [None, *tokenizer.merges, None]


def test_the_textbook_decodes_every_byte():
    assert textbook.decode([0, 255], {}) == "\0\ufffd"


def test_the_first_merges_are_a_tokenizer_of_their_own():
    tokenizer = bpe.train("low low")
    steps = [spell(tokenizer, tokenizer.first(merges).encode("low")) for merges in range(4)]
    assert steps == [["l", "o", "w"], ["lo", "w"], ["low"], ["low"]]


def test_a_rule_that_lost_a_half_does_not_stop_the_later_ones():
    tokenizer = bpe.train("bc bc bc bc ab ab ab de de", bpe.Settings(split="words"))
    assert spell(tokenizer, tokenizer.model.encode_word("abcde")) == ["a", "bc", "de"]


def test_a_marker_covers_no_byte_of_the_word():
    model = bpe.train("aé", bpe.Settings("chars", "words", "_")).model
    assert model.cut("aé") == [(0, 1, 0), (1, 3, 1), (3, 3, 2)]


def test_a_joined_marker_needs_only_the_last_character_to_be_known():
    alphabet = Alphabet("ab", marker="_", joined_marker=True)
    assert [alphabet.encode(word) for word in ("b", "??a", "aa?")] == [[3], [-1, -1, 2], [0, 0, -1]]


def test_a_word_taken_whole_is_one_piece():
    model = BPE([b"a", b"aa"], Alphabet("a"), [], whole_words={"aa": 1})
    assert (model.cut("aa"), model.encode_word("aaa")) == ([(0, 2, 1)], [0, 0, 0])


def test_looking_at_the_leaders_changes_nothing():
    trainer = Trainer({"ab": 5, "cd": 4, "ef": 3, "gh": 2}, bpe.Settings("chars"))
    for _ in range(2):
        assert [leader[2:4] for leader in trainer.best(2)] == [(0, 1), (2, 3)]
        assert [-leader[0] for leader in trainer.best(9, at_least=3)] == [5, 4, 3]


def test_a_pair_merged_out_of_turn_is_not_merged_again():
    trainer = Trainer({"ab": 1, "cd": 1}, bpe.Settings("chars", min_count=1, ties="greatest"))
    assert trainer.winner() == (2, 3)
    assert next(trainer.run(lambda: (0, 1))).merge == (0, 1, 4, 1)
    assert [learned.merge for learned in trainer.run()] == [(2, 3, 5, 1)]
