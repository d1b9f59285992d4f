"""The bytes that a typed token may stand for: our own notation, read backwards, and others'."""

import re
from contextlib import suppress
from itertools import combinations
from unicodedata import normalize

import regex

from bpe.formats.byte_level import from_visible
from bpe.notation import NAMES, SIGNS, look, plain
from bpe_explorer.answers.literals import read_literal

MARKERS = ("</w>", "<w>", "<eow>", "</s>", "<\\w>", "_", "·", "$")
QUOTED = (
    r"""b?'(?:\\.|[^'\\]){1,400}+'|b?"(?:\\.|[^"\\]){1,400}+"|"""
    r"[‘’][^‘’]{1,400}+’|[“”„][^“”]{1,400}+[”“]"
)
HEX_BYTE = r"[89A-F][0-9A-F]"  # the bytes below 80 are shown as characters

_SIGNED = {sign: character for character, sign in SIGNS.items()}
_NAMED = {name: character for character, name in NAMES.items()}
_SPOKEN = {"space": " ", "sp": " ", "newline": "\n", "nl": "\n", "tab": "\t"}
_SPOKEN |= {"\\n": "\n", "\\t": "\t", "\\r": "\r"}
_SPOKEN_NAME = (
    r"(?i)[<\[(](?P<name>space|sp|newline|nl|tab)[>\])]|^(?P<name>space|newline|tab)$"
    r"|(?P<name>\\[ntr])"
)
_CODE = rf"(?:{'|'.join(_NAMED)}|U\+(?:1[0-9A-F]{{4}}|[0-9A-F]{{4}}))"


def as_cell(token: str | bytes | int) -> str:
    r"""A token from a program, in our notation.

    >>> as_cell(" low"), as_cell(b"\xe3\x81"), as_cell("␣low")
    ('␣low', '⟨E3 81⟩', '␣low')
    """
    if isinstance(token, bytes):
        return plain(look(token, longest=None))
    return regex.sub(r"[\p{C}\p{Z}]", lambda hidden: as_cell(hidden[0].encode()), str(token))


def unquoted(written: str) -> str:
    """The cell for a token that may be in quotes."""
    if not re.fullmatch(QUOTED, written):
        return written
    value = read_literal(written) if "\\" in written else None
    return as_cell(value if isinstance(value, str | bytes) else written.removeprefix("b")[1:-1])


def spellings(cell: str) -> list[bytes]:
    r"""From the most literal reading to the loosest.

    >>> spellings("E3 81")[-1], spellings("Ġlow")[1]
    (b'\xe3\x81', b' low')
    """
    if cell.isascii() and cell.isalpha() and cell.islower() and cell not in _SPOKEN:
        return [cell.encode()]
    text, *looser = _with_spaces(cell)
    # Spaces that were typed between codes are not part of the token, as `␣` is.
    looser += map(_from_codes, _with_spaces(cell.replace(" ", "")))
    looser.append(normalize("NFKC", text))  # wide letters, from a Japanese or Chinese keyboard
    found = [each.encode(errors="surrogateescape") for each in (text, *looser)]
    with suppress(ValueError):
        found.insert(1, from_visible(text))
    return list(dict.fromkeys(found))


def _with_spaces(cell: str) -> list[str]:
    """In our notation, and then with the stand-ins for whitespace that others use."""
    text = regex.sub(r"⟨([^⟨⟩]{1,400})⟩|[␣↵⇥◌]", _from_notation, cell)
    spoken = regex.sub(_SPOKEN_NAME, lambda name: _SPOKEN[name["name"].lower()], text)
    stand_ins = [regex.sub(sign, " ", spoken) for sign in ("[▁·Ġ␠⎵□]", "^_", "_")]
    return list(dict.fromkeys([text, spoken, *stand_ins]))


def _from_notation(match: regex.Match[str]) -> str:
    if match[1] is None:
        return _SIGNED.get(match[0], "")
    code = match[1].replace(" ", "")
    return _from_codes(code) if re.fullmatch(rf"{_CODE}|(?:{HEX_BYTE})+", code) else match[0]


def _from_codes(text: str) -> str:
    """Names and bytes in hex, with a byte as the surrogate that encodes to it."""
    if re.fullmatch(rf"(?i)(?:{HEX_BYTE})+", text) and not text.isalpha():
        text = text.upper()

    def character(match: regex.Match[str]) -> str:
        if digits := match["byte"]:
            return bytes.fromhex(digits).decode("ascii", errors="surrogateescape")
        if match[0] in _NAMED:
            return _NAMED[match[0]]
        point = int(match[0][2:], 16)
        return match[0] if 0xD800 <= point <= 0xDFFF else chr(point)

    prefixed = r"<?(?:0x|\\x)(?P<byte>[0-9A-Fa-f]{2})>?"
    return regex.sub(rf"{prefixed}|{_CODE}|(?P<byte>{HEX_BYTE})", character, text)


class MadeSoFar:
    """The tokens that a merge list has at some line, judged by the list alone.

    Any punctuation can be a token. What settles whether `e,` is one is that `e ,` came before.
    """

    def __init__(self) -> None:
        self.pairs: set[tuple[str, str]] = set()
        self._made: set[bytes] = set()
        self._spellings: dict[str, list[bytes]] = {}

    def add(self, left: str, right: str, name: str = "") -> None:
        self.pairs.add((left, right))
        self._made.update(self.joins(left, right), [name.encode()] if name else [])

    def joins(self, left: str, right: str) -> set[bytes]:
        return {first + second for first in self.spell(left) for second in self.spell(right)}

    def __contains__(self, cell: str) -> bool:
        if len(cell) == 1 or cell in MARKERS or cell[1:] in MARKERS:
            return True
        return any(
            each in self._made or len(each.decode(errors="surrogateescape")) == 1
            for each in self.spell(cell)
        )

    def cuts(self, cell: str) -> list[tuple[str, str]]:
        """The ways to see a cell as two tokens."""
        halves = ((cell[:at], cell[at:]) for at in range(1, len(cell) if len(cell) < 40 else 0))
        return [(left, right) for left, right in halves if left in self and right in self]

    def is_part_of(self, word: str) -> bool:
        """Whether a word holds a token that a merge made."""
        data = word[:20].encode()
        return any(data[a:b] in self._made for a, b in combinations(range(len(data) + 1), 2))

    def spell(self, cell: str) -> list[bytes]:
        if cell not in self._spellings:
            self._spellings[cell] = spellings(cell)
        return self._spellings[cell]
