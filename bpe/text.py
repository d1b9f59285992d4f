"""Text on its way in: files to strings, strings to UTF-8."""

from bpe.errors import InputError


def read_text(data: bytes) -> str:
    r"""The text of a UTF-8, UTF-16 or Windows-1252 file, with line ends as LF.

    >>> read_text("café\r\n".encode("utf-16"))
    'café\n'
    """
    from charset_normalizer import from_bytes

    reading = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if reading is None:
        raise InputError(
            "This file is not plain text in UTF-8, UTF-16 or Windows-1252. "
            "Save it as plain text in UTF-8, or copy its text and paste it."
        )
    return with_lf_line_ends(str(reading))


def with_lf_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def utf8(text: str) -> bytes:
    """The bytes of `text`. Every character has some, but a lone surrogate is no character."""
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"Character {error.start + 1:,} is a lone surrogate (U+{ord(text[error.start]):04X}): "
            "half of a character, often a cut-off emoji. Delete it and try again."
        ) from None
