from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe.text.reading import decode_file
from tests.support import MARKUP, TURTLE, sample

WESTERN = sample("languages/passage/german.txt") + "“Déjà vu” costs 5\u00a0€.  \n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_a_file_reads_the_same_however_it_was_saved(encoding, line_end):
    assert bpe.read_text(WESTERN.replace("\n", line_end).encode(encoding)) == WESTERN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["", TURTLE, MARKUP, "e\u0301 \t \u2028", "👩‍🔧", "?!...", "विकि"])
def test_everything_else_in_a_file_is_kept(text, encoding):
    assert bpe.read_text(text.encode(encoding)) == text


def test_a_binary_file_is_refused_with_advice():
    with pytest.raises(bpe.InputError, match="save it as plain text"):
        bpe.read_text(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4)


@pytest.mark.parametrize(
    ("language", "encoding"),
    [
        *(("russian", each) for each in ("cp1251", "koi8-r", "utf-16-be")),
        *((each, "cp1252") for each in ("german", "spanish", "finnish")),
        *(("japanese", each) for each in ("shift_jis", "euc_jp")),
        ("chinese", "gb18030"),
        ("korean", "cp949"),
        ("turkish", "cp1254"),
        ("arabic", "cp1256"),
        ("thai", "cp874"),
        ("german", "mac-roman"),
    ],
)
def test_an_older_encoding_is_read_right_or_asked_for(language, encoding):
    text = sample(f"languages/training/{language}.txt")
    assert bpe.read_text(text.encode(encoding)) == text
    for start in range(0, 400, 20):
        words = text[start : start + 20]
        with suppress(bpe.InputError):
            assert bpe.read_text(words.encode(encoding)) == words


@pytest.mark.parametrize(
    "data", ["£3 × 2 = £6".encode("cp1252"), "déjà vu ".encode() * 99 + b"\xe9 x"]
)
def test_bytes_that_do_not_tell_their_encoding_are_not_guessed_at(data):
    with pytest.raises(bpe.InputError, match="Choose its encoding"):
        bpe.read_text(data)


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_a_stray_byte_in_utf_8_is_refused_by_its_line(line_end):
    lines = ["Er lag auf dem Rücken.".encode()] * 300
    lines[211] = b"caf\xe9"
    with pytest.raises(bpe.InputError, match="Line 212 is not in UTF-8"):
        bpe.read_text(line_end.join(lines))


@pytest.mark.parametrize("between", ["\n", " "])
@pytest.mark.parametrize(
    ("language", "encoding"),
    [("russian", "cp1251"), ("japanese", "shift_jis"), ("turkish", "cp1254"), ("thai", "cp874")],
)
def test_an_older_encoding_is_found_after_much_english(language, encoding, between):
    text = f"This is a line of plain English.{between}" * 1000
    text += sample(f"languages/passage/{language}.txt")
    assert bpe.read_text(text.encode(encoding)) == text


def test_a_letter_at_the_end_of_a_long_file_is_seen():
    text = "plain words " * 30_000 + "café"
    assert bpe.read_text(text.encode()) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_no_utf_8_file_is_misread(text):
    assert bpe.read_text(text.encode()) == text


@pytest.mark.parametrize(
    "text", ["", "?!....", "a\0b and more", "\ufeffcafé", "~{ab~}", "GIF89a", "# coding: koi8-r\né"]
)
def test_utf_8_is_always_taken_for_utf_8(text):
    assert decode_file(text.encode()) == (text.lstrip("\ufeff"), "utf-8")


@pytest.mark.parametrize(
    ("text", "encoding"), [("Işık ağaç", "cp1254"), ("très ça", "mac-roman"), ("猫", "shift_jis")]
)
def test_any_encoding_can_be_named(text, encoding):
    assert bpe.read_text(f"{text}\r\n".encode(encoding), encoding=encoding) == text + "\n"


@pytest.mark.parametrize(
    ("encoding", "cause"), [("utf-8", "Line 1 is not in UTF-8"), ("hex", "no text enc")]
)
def test_a_wrong_encoding_is_refused(encoding, cause):
    with pytest.raises(bpe.InputError, match=cause):
        bpe.read_text(b"caf\xe9", encoding)
