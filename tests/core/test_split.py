from unittest.mock import patch

import pytest
import regex
from hypothesis import example, given
from hypothesis import strategies as st
from tiktoken_ext import openai_public
from tokenizers.pre_tokenizers import BertPreTokenizer, ByteLevel

import bpe
from bpe.formats.byte_level import to_visible
from bpe.stages import stages
from bpe.text import own_pattern
from bpe.text.split import CL100K_PATTERN, PATTERNS, PIECE, words_in_pieces
from tests.support import MARKUP, MULTILINGUAL, any_settings, corpora, split_words

CONTRACTIONS = "it's don't we're I've I'm we'll he'd WE'LL o'clock"


def words(text, **chosen):
    return split_words(text, bpe.Settings(**chosen))


@pytest.mark.parametrize("split", PATTERNS)
@given(
    text=st.text(st.characters(max_codepoint=127))
    | st.text("aB'sS12 \n\r/.\x1c")
    | st.text("aéÉß×÷'sS1 \n.,")
    | st.text("a'S1 \n\r/“—€🐢\xa0\u0301²")
)
@example(text="a.\n/b \n\nc  d.\n  e")
def test_the_fast_paths_split_as_the_whole_pattern_does(split, text):
    for piece in 1, 1000:
        with patch("bpe.text.split.PIECE", piece):
            assert words(text, split=split) == regex.findall(PATTERNS[split], text)


@given(st.text("aÉ'sS1  \n\r\t.猫", max_size=30))
def test_tiktokens_own_gpt4_pattern_takes_the_fast_path_too(text):
    with patch("bpe.text.split.PIECE", 1):
        assert words(text, pattern=CL100K_PATTERN) == regex.findall(CL100K_PATTERN, text)


def test_a_long_text_comes_in_pieces_with_or_without_spaces():
    for line in "a word ", "吾輩は猫である。\n":
        pieces = list(words_in_pieces(line * 20_000, bpe.Settings()))
        assert max(len("".join(piece)) for piece in pieces) <= PIECE + len(line)


@pytest.mark.parametrize("text", [CONTRACTIONS, MULTILINGUAL + CONTRACTIONS, MARKUP])
def test_gpt2s_and_berts_splits_are_the_librarys(text):
    gpt2 = ByteLevel(add_prefix_space=False).pre_tokenize_str(text)
    assert [to_visible(w.encode()) for w in words(text, split="gpt2")] == [w for w, _ in gpt2]
    assert words(text, split="bert") == [w for w, _ in BertPreTokenizer().pre_tokenize_str(text)]


@pytest.mark.parametrize(("split", "name"), [("gpt4", "cl100k_base"), ("gpt4o", "o200k_base")])
@given(text=st.text("aBéÉǅʰ猫\u0301'sStdm1²  \n\r/."))
def test_the_later_splits_are_tiktokens(split, name, text):
    with patch.object(openai_public, "load_tiktoken_bpe"):  # the pattern needs no download
        published = getattr(openai_public, name)()["pat_str"]
    # Neither ends in whitespace, which tiktoken keeps whole and the pattern of 2023 does not.
    for each in text + CONTRACTIONS, MULTILINGUAL + text + ".":
        assert words(each, split=split) == regex.findall(published, each)


def test_later_patterns_know_contractions_in_capitals_and_take_three_digits():
    assert words("WE'LLx 12345", split="gpt4") == ["WE", "'LL", "x", " ", "123", "45"]
    assert words("we'llGo/\n/", split="gpt4o") == ["we'll", "Go", "/\n/"]


def test_only_gpt4o_keeps_hindi_vowel_marks_inside_a_word():
    assert [len(words("विकिपीडिया", split=s)) for s in ("gpt2", "gpt4", "gpt4o")] == [10, 6, 1]


def test_a_word_is_a_whole_match_whatever_its_groups_and_never_empty():
    assert words("ab12", pattern=r"(a)(b)|\d?") == ["ab", "1", "2"]


def test_only_a_split_that_drops_whitespace_lets_a_pattern_do_so():
    assert words("a b ", pattern=r"\w", split="words") == ["a", "b"]
    with pytest.raises(bpe.InputError, match=r"drops text.*' '"):
        words("a b", pattern=r"\w")
    with pytest.raises(bpe.InputError, match=r"drops text.*'!'"):
        words("a b !", pattern=r"\w", split="words")


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("(", "not a regular expression"),
        (r"\p{Nothing}", "not a regular expression"),
        ("(" * 999 + ")" * 999, "not a regular expression"),
        ("", "1 to 2,000"),
        ("a" * 2001, "1 to 2,000"),
        ("((a{1000}){1000}){1000}", "too large"),
        ("(?R)", "calls itself"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_pattern_is_refused(pattern, cause):
    with pytest.raises(bpe.InputError, match=cause):
        bpe.Settings(pattern=pattern)


@pytest.mark.slow
@pytest.mark.parametrize(("pattern", "size"), [("(a|aa)+$|.", 80), ("(?=a*a*c).|.", 20_000)])
def test_a_runaway_pattern_is_stopped(pattern, size):
    with pytest.raises(bpe.InputError, match="too long"):
        words("a" * size + "!", pattern=pattern)


@given(corpora, corpora, any_settings(may_join_marker=True))
def test_stages_hold_the_ids_in_the_order_of_the_text(corpus, text, chosen):
    tokenizer = bpe.train(corpus, chosen)
    found = [word for stretch in stages(tokenizer, text) for word in stretch.words]
    tokens = [token for word in found for token in word.tokens]
    assert [token.id for token in tokens] == tokenizer.encode(text)
    assert [token.start for token in tokens] == sorted(token.start for token in tokens)
    assert [tokenizer.normalize(text[w.start : w.end]) for w in found] == split_words(text, chosen)


def test_stages_count_characters_of_the_text_as_given():
    chosen = bpe.Settings(lowercase=True, strip_punctuation=True, special_tokens=["<s>"])
    first, special, last = stages(bpe.train("ab ab", chosen), "İ, A-B<s>!", special_tokens=True)
    assert [word.tokens for word in first.words] == [
        [(105, 0, 1), (0xCC, 0, 1), (0x87, 0, 1)],
        [(32, 2, 3), (256, 3, 6)],
    ]
    assert (special, last) == ((6, 9, 257, "<s>", []), (9, 10, None, "", []))


@pytest.mark.slow
def test_a_pattern_is_judged_by_its_own_work_and_not_by_that_of_other_threads(monkeypatch):
    monkeypatch.setattr(own_pattern, "STRETCH", 1e-7)  # as if others had used up every stretch
    pattern, text = r"(?<=a)b|\p{L}|\s+|\S", "ab ba " * 2000 + "c" * 9
    assert own_pattern.split_by(pattern, text) == regex.findall(pattern, text)
