import pytest

import bpe
from bpe.text.reading import decode_file
from tests.support import MARKUP, TURTLE

WESTERN = "Déjà vu: “café” costs 5\u00a0€.  \nÇa va très bien, Größe.\n"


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
    with pytest.raises(bpe.InputError, match="Save it as plain text"):
        bpe.read_text(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4)


@pytest.mark.parametrize(
    "text", ["“low” “lower”", "TokenCost: €5, €6", "TokenCost: €5, €66", "café", "éé"]
)
def test_a_short_windows_file_is_read_and_its_encoding_named(text):
    assert decode_file(text.encode("cp1252")) == (text, "cp1252")


@pytest.mark.parametrize("text", ["", "low", "?!....", "a\0b and more", "\ufeffcafé"])
def test_utf_8_is_always_taken_for_utf_8(text):
    assert decode_file(text.encode()) == (text.lstrip("\ufeff"), "utf-8")


@pytest.mark.parametrize(
    ("text", "encoding"), [("Işık ağaç", "cp1254"), ("très ça", "mac-roman"), ("猫", "shift_jis")]
)
def test_any_encoding_can_be_named(text, encoding):
    assert bpe.read_text(f"{text}\r\n".encode(encoding), encoding=encoding) == text + "\n"


@pytest.mark.parametrize(("encoding", "cause"), [("utf-8", "not in utf-8"), ("hex", "no text enc")])
def test_a_wrong_encoding_is_refused(encoding, cause):
    with pytest.raises(bpe.InputError, match=cause):
        bpe.read_text(b"caf\xe9", encoding)
