"""`bpe.extend`, beside a plain version and beside the libraries that read its exports."""

import base64
import json
import tracemalloc
from itertools import chain
from unittest.mock import patch

import pytest
import tiktoken
import tokenizers
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe.extending import Extender, count_words_of
from bpe.formats.ranked_bpe import RankedBPE
from bpe.stages import stages
from bpe.textbook import count_pairs, replace_pair
from tests.formats.test_published import both
from tests.support import MULTILINGUAL, TURTLE, corpora, sample

END = "<|endoftext|>"
OLD = "aab abb aab Ab. ééa ab ab\n"
STORY = sample("story.txt")
NEW_TEXT = f"{MULTILINGUAL * 2}{END}{STORY[:2000]}"
OURS = bpe.train(OLD, split="gpt2", special_tokens=[END])


def rank_file(*spellings):
    listed = [*(bytes([byte]) for byte in range(256)), *spellings]
    lines = (f"{base64.b64encode(each).decode()} {rank}\n" for rank, each in enumerate(listed))
    return bpe.from_tiktoken("".join(lines), "gpt2")


EXPORTABLE = {
    "ours": bpe.train(OLD),
    "ours with a special token": OURS,
    "tokenizer.json": bpe.load(OURS.to_huggingface()),
    "special tokens first, and bytes missing": both("byte-level")[0],
    "whole words": both("whole words")[0],
    "cut short": both("byte-level")[0].first(20),
    "rank file": rank_file(b"ab", b" ab", b"bbb", b" aaaa"),
    "rank file cut short": rank_file(b"ab", b" ab", b"aa", b" a").first(2),
    "extended": bpe.extend(OURS, "bA bA bbA", 2),
}
BASES = EXPORTABLE | {"marker": bpe.train(OLD, split="words", end_of_word="_", lowercase=True)}


def plainly_extended(tokenizer, text, new_tokens, min_count):
    """The new merges, and the text's ids after them."""
    texts = [word for word in tokenizer.words(text, True) if isinstance(word, str)]
    words = [tokenizer.model.encode_word(word) for word in texts]
    spellings = [*map(tokenizer.token_bytes, range(tokenizer.vocab_size))]
    old, merges = set(spellings), []
    for token in range(tokenizer.vocab_size, tokenizer.vocab_size + new_tokens):
        counts = count_pairs(words)
        pairs = [pair for pair in counts if spellings[pair[0]] + spellings[pair[1]] not in old]
        pairs = [pair for pair in pairs if tokenizer.unknown_id not in pair]
        pair = max(pairs, key=counts.get, default=None)
        if not pair or counts[pair] < min_count:
            break
        merges.append((*pair, token, counts[pair]))
        spellings.append(spellings[pair[0]] + spellings[pair[1]])
        words = [replace_pair(word, pair, token) for word in words]
    return merges, list(chain.from_iterable(words))


@pytest.mark.parametrize("old", BASES.values(), ids=BASES)
@given(text=corpora, other=corpora, new_tokens=st.integers(0, 12), min_count=st.integers(1, 3))
def test_it_is_the_plain_version(old, text, other, new_tokens, min_count):
    new = bpe.extend(old, text, new_tokens, min_count=min_count)
    merges, ids = plainly_extended(old, text, new_tokens, min_count)
    assert list(new.merges) == [*old.merges, *merges]
    assert new.vocab_size == old.vocab_size + len(merges)
    assert [token for token in new.encode(text, True) if token not in old.added_tokens] == ids
    before, after = old.encode(other), new.encode(other)
    assert len(after) <= len(before)
    assert new.decode(after) == new.decode(before) == old.decode(before)
    words = [word for stretch in stages(new, other) for word in stretch.words]
    assert [token.id for word in words for token in word.tokens] == [
        token for token in after if token not in old.added_tokens
    ]


@pytest.mark.parametrize("old", EXPORTABLE.values(), ids=EXPORTABLE)
def test_its_file_gives_the_same_ids_in_tokenizers_and_here(old):
    new = bpe.extend(old, NEW_TEXT, 70)
    assert new.vocab_size == old.vocab_size + 70
    file = new.to_huggingface()
    theirs, reopened = tokenizers.Tokenizer.from_str(file), bpe.load(file)
    text = f"{NEW_TEXT}<s> bbb aaaa{OLD}{STORY[2000:3000]}"
    ids = new.encode(text, special_tokens=True)
    assert max(ids) == new.vocab_size - 1
    assert theirs.encode(text, add_special_tokens=False).ids == reopened.encode(text, True) == ids
    assert reopened.added_tokens == old.added_tokens
    assert reopened.decode(ids) == new.decode(ids)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["gpt2", "EleutherAI/pythia-70m"])
def test_a_published_model_learns_russian_and_opens_in_transformers(models, tmp_path, name):
    from transformers import AutoTokenizer

    old, russian = bpe.from_hub(name), "Привет, мир. Мир и привет всем вам. " * 3
    new = bpe.extend(old, russian, 50)
    assert new.tokens(" привет") == ["␣привет"]
    assert new.merges[len(old.merges)].id == old.vocab_size
    assert new.encode(STORY + END, True) == old.encode(STORY + END, True)
    new.save_pretrained(tmp_path)
    theirs, text = AutoTokenizer.from_pretrained(tmp_path), f"{russian}{END}    {MULTILINGUAL}"
    assert theirs.encode(text, add_special_tokens=False) == new.encode(text, True)
    assert (len(theirs), theirs.eos_token_id) == (new.vocab_size, old.encode(END, True)[0])
    assert bpe.load(tmp_path / "tokenizer.json").encode(text, True) == new.encode(text, True)


@pytest.mark.parametrize("kind", ["ours with a special token", "rank file", "rank file cut short"])
def test_its_rank_file_gives_the_same_ids_in_tiktoken(kind):
    new = bpe.extend(BASES[kind], NEW_TEXT, 150)
    lines = map(str.split, new.to_tiktoken().splitlines())
    ranks = {base64.b64decode(token): int(rank) for token, rank in lines}
    theirs = tiktoken.Encoding("x", pat_str=new.pattern, mergeable_ranks=ranks, special_tokens={})
    assert theirs.encode(NEW_TEXT + OLD) == new.encode(NEW_TEXT + OLD)


def test_going_on_with_the_same_text_is_the_same_as_training_for_longer():
    longer = bpe.train(STORY, max_merges=120)
    resumed = bpe.extend(bpe.extend(longer.first(50), STORY, 30), STORY, 40)
    assert resumed.merges == longer.merges
    assert bpe.load(resumed.to_json()).merges == longer.merges
    for word in " mountain", " lantern", "the":
        assert list(resumed.model.steps(word)) == list(longer.model.steps(word))
    for rank, merge in enumerate(longer.merges):
        assert resumed.model.rank(merge.left, merge.right) == rank
        assert resumed.merge_for(merge.id) == merge
    for merges in 10, 50, 60, 100:
        assert resumed.first(merges).encode(STORY) == longer.first(merges).encode(STORY)


def test_new_ids_follow_the_special_tokens_which_no_merge_touches():
    new = bpe.extend(OURS, f"xy{END}xy{END}", 5)
    assert new.encode(f"xy{END}", True) == [OURS.vocab_size, OURS.vocab_size - 1]
    assert (new.vocab_size, len(OURS.encode("xy"))) == (OURS.vocab_size + 1, 2)
    with pytest.raises(bpe.InputError, match="to_huggingface"):
        new.to_json()


def test_a_pair_that_spells_an_existing_token_is_passed_over():
    old = rank_file(b"bbb")  # which no merge makes
    new = bpe.extend(old, "bbbc bbbc", 5)
    assert list(map(new.token_bytes, range(257, new.vocab_size))) == [b"bb", b"bc", b"bbbc"]
    extender = Extender(new.first(1), count_words_of(old, "bbbc"), 1)
    assert (extender.count(257, 98), extender.count(98, 99)) == (0, 1)


def test_it_takes_documents_and_word_counts_and_reports_progress():
    calls = []
    new = bpe.extend(OURS, {"xy": 2, "yz": 3}, 9, progress=lambda *call: calls.append(call))
    assert [merge.count for merge in new.merges[-2:]] == [3, 2]
    assert calls == [(1, 9), (2, 9)]
    assert bpe.extend(OURS, ["x", "y"] * 3, 9).vocab_size == OURS.vocab_size


def test_a_looser_split_is_superbpe():
    old = bpe.train(STORY, split="gpt2", max_merges=100)
    new = bpe.extend(old, STORY + " one of the" * 30, 200, split="none")
    assert any("␣of␣the" in token for token in new.tokens("all one of the two"))
    assert (old.settings.split, new.settings.split) == ("gpt2", "none")
    ids = new.encode(STORY)
    assert tokenizers.Tokenizer.from_str(new.to_huggingface()).encode(STORY).ids == ids
    assert bpe.load(new.to_json()).encode(STORY) == ids
    assert len(ids) < len(bpe.extend(old, STORY, 200).encode(STORY))


def test_an_extension_shares_its_base():
    old = rank_file(*(bytes([left, right]) for left in range(128) for right in range(256)))
    old.encode(MULTILINGUAL)
    bpe.extend(old, MULTILINGUAL, 1).encode(MULTILINGUAL)  # builds the base's own tables
    tracemalloc.start()
    new = bpe.extend(old, MULTILINGUAL * 2, 10)
    new.encode(MULTILINGUAL)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 2 * old.vocab_size  # a list of its tokens would take 8 bytes for each


PREFIXED = json.loads(bpe.train("").to_huggingface())
PREFIXED["model"]["continuing_subword_prefix"] = "##"


@pytest.mark.parametrize(
    ("old", "changes", "cause"),
    [
        (bpe.train(TURTLE, base="chars"), {}, "is BPE on characters"),
        (both("llama")[0], {}, "is BPE on characters"),
        (bpe.load(json.dumps(PREFIXED)), {}, "with ## inside a word"),
        (bpe.train_wordpiece(TURTLE, base="bytes"), {}, "is WordPiece on bytes"),
        (bpe.train_unigram(TURTLE, vocab_size=14), {}, "is Unigram"),
        ("gpt2", {}, "Give the tokenizer"),
        (BASES["tokenizer.json"], {"split": "none"}, "keeps its own split"),
        (BASES["rank file"], {"split": "none"}, "keeps its own split"),
        (BASES["marker"], {"split": "none"}, "end-of-word marker"),
        (OURS, {"split": "loose"}, "split must be one of"),
        (OURS, {"new_tokens": -1}, "number of new tokens must be"),
        (OURS, {"new_tokens": "5"}, "number of new tokens must be"),
        (OURS, {"min_count": 0}, "The minimum count must be"),
        (OURS, {"text": b"low"}, "takes a string"),
    ],
)
def test_what_cannot_be_extended_is_refused(old, changes, cause):
    with pytest.raises(bpe.InputError, match=cause):
        bpe.extend(old, **{"text": TURTLE, "new_tokens": 5} | changes)


@pytest.mark.parametrize("name", EXPORTABLE)
def test_a_second_extension_that_adds_nothing_still_exports_the_first(name):
    once = bpe.extend(EXPORTABLE[name], STORY, 20)
    taken_back = bpe.extend(once, MULTILINGUAL * 2, 5).first(len(once.merges))
    for same in bpe.extend(once, "", 5), taken_back:
        assert bpe.load(same.to_huggingface()).encode(STORY) == once.encode(STORY)


@pytest.mark.parametrize("split", [None, "none"])
@pytest.mark.parametrize("beyond_the_old", [-2, 0, 3])
def test_an_extension_of_ours_is_saved_wherever_it_is_cut(split, beyond_the_old):
    old = bpe.train(OLD)
    cut = bpe.extend(old, STORY, 9, split=split).first(len(old.merges) + beyond_the_old)
    assert bpe.load(cut.to_json()).encode(OLD + STORY) == cut.encode(OLD + STORY)


def test_special_tokens_that_would_move_are_not_saved():
    cut = bpe.extend(OURS, STORY, 9).first(len(OURS.merges) - 2)
    for moved in cut, bpe.extend(cut, STORY, 2):
        with pytest.raises(bpe.InputError, match="special tokens last"):
            moved.to_json()


def test_an_extension_asks_the_old_model_about_whole_words_and_derives_no_merges():
    new = bpe.extend(rank_file(b"ab", b"ccc"), "xy xy", 1).bpe
    with patch.object(RankedBPE, "all_merges", side_effect=AssertionError):
        assert [new.needs_lookup(word) for word in ("ab", "ccc", "xy")] == [False, True, False]
