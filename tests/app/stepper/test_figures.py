import pytest
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe.notation import Notation, look, plain, visible
from bpe_explorer.tokens import figures
from tests.support import TURTLE

TURTLE_BPE = bpe.train(TURTLE)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a b\n\t", "a␣b↵⇥"),
        ("␣", "⟨U+2423⟩"),
        ("\0\u00a0\u200b", "⟨NUL⟩⟨NBSP⟩⟨ZWSP⟩"),
        ("👩‍🔧", "👩⟨ZWJ⟩🔧"),
        ("e\u0301 é", "e◌\u0301␣é"),
        ("विकि", "विकि"),
        ("ि", "◌ि"),
        ("\u202eabc", "⟨U+202E⟩abc"),
        ("\ufffd", "⟨U+FFFD⟩"),
    ],
)
def test_what_cannot_be_seen_is_made_visible(text, shown):
    assert visible(text) == shown


@given(st.binary(min_size=1, max_size=200))
def test_any_bytes_have_a_look_with_no_replacement_character(data):
    label = plain(look(data))
    assert label.encode()
    assert "\ufffd" not in label


def test_a_literal_marker_does_not_look_like_the_marker():
    tokenizer = bpe.train("a_ a_", bpe.Settings(split="words", end_of_word="_"))
    assert Notation(tokenizer).label(tokenizer.encode("a_")[0]) == "a⟨U+005F⟩_"


def test_bytes_of_a_character_know_it():
    layout = figures.strip(TURTLE_BPE.encode("a🐢"), Notation(TURTLE_BPE)).layout
    assert layout.cuts == {2: ("🐢", 1, 4), 3: ("🐢", 2, 4), 4: ("🐢", 3, 4)}


@pytest.mark.parametrize(
    ("text", "base", "levels"),
    [("ab سل 12 م", 0, "0011122211"), ("سل ab.", 1, "112221")],
)
def test_mixed_directions_get_their_levels(text, base, levels):
    characters = bpe.CharacterTokenizer()
    [line] = figures.strip(characters.encode(text), Notation(characters)).layout.lines
    assert (line.level, "".join(str(level) for *_, level in line.runs)) == (base, levels)
