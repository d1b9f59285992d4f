import pytest

import bpe
from tests.support import MARKUP, TURTLE

WESTERN = "Déjà vu: “café” costs 5\u00a0€.  \nÇa va très bien, Größe.\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, line_end):
    assert bpe.read_text(WESTERN.replace("\n", line_end).encode(encoding)) == WESTERN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["", TURTLE, MARKUP, "e\u0301 \t \u2028", "👩‍🔧", "?!...", "विकि"])
def test_everything_else_in_a_file_is_kept(text, encoding):
    assert bpe.read_text(text.encode(encoding)) == text


def test_a_binary_file_is_refused_with_advice():
    with pytest.raises(bpe.InputError, match="Save it as plain text"):
        bpe.read_text(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4)
