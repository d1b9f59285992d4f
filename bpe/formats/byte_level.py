"""GPT-2's way to write bytes as visible characters, which Hugging Face files also use.

>>> to_visible(b" low")
'Ġlow'
"""

import re

_PRINTABLE = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
_OTHERS = [byte for byte in range(256) if byte not in _PRINTABLE]

# GPT-2 numbers its bytes in this order, so `!` is id 0.
GPT2_BYTE_ORDER = bytes(_PRINTABLE + _OTHERS)

# Printable bytes stand for themselves; the others borrow the characters from U+0100 on.
_TO_VISIBLE = {byte: 256 + index for index, byte in enumerate(_OTHERS)}
_FROM_VISIBLE = {character: byte for byte, character in _TO_VISIBLE.items()}
_VISIBLE = "".join(map(chr, range(256))).translate(_TO_VISIBLE)  # a faster table than a dict


def to_visible(token: bytes) -> str:
    return token.decode("latin-1").translate(_VISIBLE)


def from_visible(token: str) -> bytes:
    return token.translate(_FROM_VISIBLE).encode("latin-1")


_ALL_VISIBLE = re.compile("[!-~¡-¬®-Ń]*")
_FALLBACK = re.compile("<0x[0-9A-F]{2}>")


def spelling_of(name: str, is_byte_level: bool, has_byte_fallback: bool = False) -> bytes:
    r"""Return the bytes that a published token's name stands for.

    >>> spelling_of("Ġa", True), spelling_of("<0x0A>", False, True), spelling_of("##a", False)
    (b' a', b'\n', b'##a')
    """
    if has_byte_fallback and _FALLBACK.fullmatch(name):
        return bytes.fromhex(name[3:5])
    return from_visible(name) if is_byte_level and _ALL_VISIBLE.fullmatch(name) else name.encode()
