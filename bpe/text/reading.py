"""Text on its way in: files to strings, strings to UTF-8."""

import codecs
import re
from typing import NamedTuple

from bpe.errors import InputError

# Those that are detected, by Python's names for them. Any other can be named.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp1257": "Windows-1257 (Baltic)",
    "cp1258": "Windows-1258 (Vietnamese)",
    "cp874": "Windows-874 (Thai)",
    "mac-roman": "Mac Roman",
    "iso8859-2": "ISO 8859-2 (Central European)",
    "iso8859-15": "ISO 8859-15 (Western)",
    "koi8-r": "KOI8-R (Russian)",
    "cp932": "Shift JIS (Japanese)",
    "euc_jis_2004": "EUC-JP (Japanese)",
    "gb18030": "GB 18030 (Chinese)",
    "big5hkscs": "Big5 (Chinese)",
    "cp949": "Windows-949 (Korean)",
}
# chardet's wrong answers on a few words stay below this. Most right ones on a paragraph pass it.
_LEAST_CONFIDENCE = 0.25


class EncodingError(InputError):
    """A file may well be text, but its encoding has to be named."""


class Decoded(NamedTuple):
    text: str
    encoding: str  # by Python's name for it, such as "utf-8", "utf-16-le" or "cp1252"


def read_text(data: bytes, encoding: str | None = None) -> str:
    r"""Decode a file, with line ends as LF. Where its encoding is in doubt, ask for it.

    >>> read_text("café\r\n".encode("utf-16"))
    'café\n'
    """
    return decode_file(data, encoding).text


def decode_file(data: bytes, encoding: str | None = None, errors: str = "strict") -> Decoded:
    """Decode a file, and name the encoding that it was read in."""
    taken = encoding or _detected_encoding(data) or "utf-8"
    try:
        text = data.decode(taken, errors)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(taken, "replace")
        line = with_lf_line_ends(before).count("\n") + 1
        raise EncodingError(
            f"Line {line:,} is not in {ENCODINGS.get(taken, taken)}. "
            "Choose its encoding, or save the file as plain text in UTF-8."
        ) from None
    except (LookupError, UnicodeError):
        raise InputError(f"There is no text encoding called {encoding!r:.40}.") from None
    return Decoded(with_lf_line_ends(text.removeprefix("\ufeff")), codecs.lookup(taken).name)


def _detected_encoding(data: bytes) -> str | None:
    """Return the encoding of a file that is clearly in another than UTF-8."""
    import chardet

    if b"\0" not in data:  # which UTF-16 and binary files have
        readable = data.decode(errors="ignore")
        stray_bytes = len(data) - len(readable.encode())
        if stray_bytes <= len(readable) - len(readable.encode("ascii", "ignore")):
            return None  # It is UTF-8, though it may be damaged.
        # chardet scores only the first 16 KB, so long stretches of ASCII are shortened.
        data = re.sub(rb"[\0-\x7f]{400,}", lambda run: run[0][:200] + run[0][-200:], data)
    found = chardet.detect(
        data, max_bytes=len(data), include_encodings=ENCODINGS, compat_names=False
    )
    # Pure ASCII with a stray NUL or two is still text.
    if b"\0\0\0" in data or (not found["encoding"] and b"\0" in data and not data.isascii()):
        raise InputError("This is not a text file. Paste its text, or save it as plain text.")
    return found["encoding"] if found["confidence"] >= _LEAST_CONFIDENCE else None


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
