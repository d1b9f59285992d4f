"""Text on its way in: files to strings, strings to UTF-8."""

import codecs
from typing import NamedTuple

from bpe.errors import InputError


class Decoded(NamedTuple):
    text: str
    encoding: str  # by Python's name for it, such as "utf-8", "utf-16-le" or "cp1252"


def read_text(data: bytes, encoding: str | None = None) -> str:
    r"""Decode a file, with line ends as LF. UTF-8, UTF-16 and Windows-1252 need no `encoding`.

    >>> read_text("café\r\n".encode("utf-16"))
    'café\n'
    """
    return decode_file(data, encoding).text


def decode_file(data: bytes, encoding: str | None = None) -> Decoded:
    """Decode a file, and name the encoding taken. For all but UTF-8 that may be a wrong guess."""
    encoding = encoding or _likeliest_encoding(data)
    try:
        text = data.decode(encoding)
    except LookupError:
        raise InputError(f"There is no text encoding called {encoding!r:.40}.") from None
    except UnicodeError:
        raise InputError(f"This file is not in {encoding}. Choose another encoding.") from None
    return Decoded(with_lf_line_ends(text.removeprefix("\ufeff")), codecs.lookup(encoding).name)


def _likeliest_encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Almost any bytes are valid UTF-16, but a real file has a mark, or a NUL in each space.
    others = ["utf_16_le", "utf_16_be"] if data.count(0) > 1 + len(data) // 100 else ["cp1252"]
    # The default threshold refuses a short text with a few quotation marks as too messy.
    reading = from_bytes(data, cp_isolation=["utf_8", "utf_16", *others], threshold=100).best()
    if reading is None:
        raise InputError(
            "This file is not plain text in UTF-8, UTF-16 or Windows-1252. Save it as plain text "
            "in UTF-8, choose its encoding, or copy its text and paste it."
        )
    return reading.encoding


def with_lf_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def utf8(text: str) -> bytes:
    """Return the bytes of `text`.

    Every character has some, but a lone surrogate is no character.
    """
    if not isinstance(text, str):
        advice = " For a file's bytes, use bpe.read_text." if isinstance(text, bytes) else ""
        raise InputError(f"This takes a string, and not {type(text).__name__}.{advice}")
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"Character {error.start + 1:,} is a lone surrogate (U+{ord(text[error.start]):04X}): "
            "half of a character, often a cut-off emoji. Delete it and try again."
        ) from None
