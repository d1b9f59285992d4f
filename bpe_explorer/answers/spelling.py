"""The bytes that a typed token may stand for: our own notation, read backwards, and others'."""

import re
from contextlib import suppress

import regex

from bpe.formats.byte_level import from_visible
from bpe.notation import NAMES, SIGNS, look, plain
from bpe_explorer.answers.literals import read_literal

QUOTED = r"""b?'(?:\\.|[^'\\])++'|b?"(?:\\.|[^"\\])++"|‘[^‘’]++’|“[^“”]++”"""

_CHARACTERS = {sign: character for character, sign in SIGNS.items()}
_CHARACTERS |= {f"⟨{name}⟩": character for character, name in NAMES.items()} | {"◌": ""}
_TYPED = {"<space>": " ", "▁": " ", "\\n": "\n", "\\t": "\t"}
_HEX = "[89A-F][0-9A-F]"  # the bytes below 80 are shown as characters


def as_cell(token: str | bytes | int) -> str:
    r"""Write a program's token in our notation.

    >>> as_cell(" low"), as_cell(b"\xe3\x81"), as_cell("␣low")
    ('␣low', '⟨E3 81⟩', '␣low')
    """
    if isinstance(token, bytes):
        return plain(look(token, longest=None))

    def shown(hidden: regex.Match[str]) -> str:
        return as_cell(hidden[0].encode(errors="surrogatepass"))

    return regex.sub(r"[\p{C}\p{Z}]", shown, str(token))


def unquoted(written: str) -> str:
    """Return the cell for a token that may be in quotes."""
    if not regex.fullmatch(QUOTED, written):
        return written
    value = read_literal(written) if "\\" in written else None
    return as_cell(value if isinstance(value, str | bytes) else written.removeprefix("b")[1:-1])


def spellings(cell: str) -> list[bytes]:
    r"""Return what a cell may stand for, from the most literal reading to the loosest.

    >>> spellings("⟨E3 81⟩")[0], spellings("E3 81")[-1], spellings("Ġlow")[1]
    (b'\xe3\x81', b'\xe3\x81', b' low')
    """
    text = re.sub(rf"⟨(U\+[0-9A-F]{{4,5}}|{_HEX}(?: ?{_HEX})*)⟩|⟨\w+⟩|[␣↵⇥◌]", _from_notation, cell)
    typed = re.sub("|".join(map(re.escape, _TYPED)), lambda sign: _TYPED[sign[0]], text)
    found = [each.encode(errors="surrogateescape") for each in (text, typed)]
    with suppress(ValueError):
        found.append(from_visible(cell))
    if re.fullmatch(rf"(?:(?:0x)?{_HEX} ?)+", cell):
        found.append(bytes.fromhex(cell.replace("0x", "")))
    return list(dict.fromkeys(found))


def _from_notation(match: re.Match[str]) -> str:
    if not (code := match[1]):
        return _CHARACTERS.get(match[0], match[0])
    if not code.startswith("U+"):  # each byte becomes the surrogate that encodes to it
        return bytes.fromhex(code).decode("ascii", errors="surrogateescape")
    point = int(code[2:], 16)
    return match[0] if 0xD800 <= point <= 0xDFFF else chr(point)
