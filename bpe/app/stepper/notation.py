"""How a token looks, on every page and in every download."""

from typing import Any

import regex

from bpe.alphabet import UNKNOWN
from bpe.baselines import Tokenizer
from bpe.tokenizer import BPETokenizer

# Text and its kind: "" as written, "sign" for a stand-in, "code" for bytes or a name, "marker".
Piece = tuple[str, str]
# A line of explanation: words, token ids, and looks of text that is no token.
Line = list[str | int | list[Piece]]

LONGEST_SHOWN = 120  # bytes

_SIGNS = {" ": "␣", "\n": "↵", "\t": "⇥"}
_NAMES = {
    "\0": "NUL",
    "\r": "CR",
    "\xa0": "NBSP",
    "\xad": "SHY",
    "\u200b": "ZWSP",
    "\u200c": "ZWNJ",
    "\u200d": "ZWJ",
    "\u200e": "LRM",
    "\u200f": "RLM",
    "\ufe0f": "VS16",
    "\ufeff": "BOM",
}
_SPECIAL = regex.compile(
    r"(?P<stray>[\udc80-\udcff]+)"
    # Invisible characters, and those that could be taken for one of our own signs.
    r"|(?P<hidden>[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}␣↵⇥⟨◌\ufffd\u2800])"
    # A mark with nothing to sit on, and accents that would pass for one composed letter.
    r"|(?P<mark>(?<![\p{L}\p{M}\p{N}\p{S}])\p{M}|[\u0300-\u036f\u3099\u309a])"
)


def look(data: bytes, marker: str = "", longest: int | None = LONGEST_SHOWN) -> list[Piece]:
    r"""The pieces to draw for some bytes. Text that reads like `marker` is set apart from it.

    >>> look(b" a\xf0\x9f")
    [('␣', 'sign'), ('a', ''), ('F0 9F', 'code')]
    """
    if longest and len(data) > longest:
        head, tail = _boundary(data, longest * 2 // 3), _boundary(data, len(data) - longest // 6)
        left_out = ("⋯", "sign")
        return [*look(data[:head], marker, None), left_out, *look(data[tail:], marker, None)]
    text = data.decode(errors="surrogateescape")
    if marker and marker in text:
        first, *others = text.split(marker)
        pieces = _pieces(first)
        for other in others:
            pieces += [(_code_point(marker[0]), "code"), *_pieces(marker[1:] + other)]
        return pieces
    return _pieces(text)


def _pieces(text: str) -> list[Piece]:
    word = text.removeprefix(" ")
    if word.isascii() and word.isalnum():  # most tokens
        return [(word, "")] if word == text else [(_SIGNS[" "], "sign"), (word, "")]
    pieces: list[Piece] = []
    done = 0
    for match in _SPECIAL.finditer(text, concurrent=False):
        found = match[0]
        pieces.append((text[done : match.start()], ""))
        if match.lastgroup == "stray":
            pieces.append((hex_bytes(found.encode(errors="surrogateescape")), "code"))
        elif match.lastgroup == "mark":
            pieces.append(("◌" + found, ""))
        elif found in _SIGNS:
            pieces.append((_SIGNS[found], "sign"))
        else:
            pieces.append((_NAMES.get(found) or _code_point(found), "code"))
        done = match.end()
    pieces.append((text[done:], ""))
    return [piece for piece in pieces if piece[0]]


def _code_point(character: str) -> str:
    return f"U+{ord(character):04X}"


def _boundary(data: bytes, index: int) -> int:
    """The start of the character at `index`."""
    while index and data[index] & 0xC0 == 0x80:
        index -= 1
    return index


def hex_bytes(data: bytes, longest: int | None = None) -> str:
    if longest and len(data) > longest:
        return f"{hex_bytes(data[:longest])} … ({len(data):,} bytes)"
    return data.hex(" ").upper()


def plain(pieces: list[Piece]) -> str:
    """A look where there is no styling, as in a table."""
    return "".join(f"⟨{text}⟩" if kind == "code" else text for text, kind in pieces)


def visible(text: str) -> str:
    return plain(look(text.encode()))


class Lexicon:
    """The looks of one tokenizer's tokens."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        self.marker = ""
        self._spellings: list[bytes] = []
        self._word_ends: set[int] = set()
        if isinstance(tokenizer, BPETokenizer):
            self._spellings = tokenizer.spell_all()
            if tokenizer.alphabet.marker_id is not None:
                self.marker = tokenizer.settings.end_of_word
                self._word_ends.add(tokenizer.alphabet.marker_id)
                for merge in tokenizer.merges:
                    if merge.right in self._word_ends:
                        self._word_ends.add(merge.id)

    def spelling(self, token: int) -> bytes:
        if 0 <= token < len(self._spellings):
            return self._spellings[token]
        return self.tokenizer.token_bytes(token)

    def text_bytes(self, token: int) -> bytes:
        """A token's spelling without its marker."""
        spelling = self.spelling(token)
        return spelling.removesuffix(self.marker.encode()) if token in self._word_ends else spelling

    def look(self, token: int) -> list[Piece]:
        if token == self.tokenizer.unknown_id:
            return [(self.spelling(token).decode(), "unknown")]
        pieces = look(self.text_bytes(token), self.marker)
        if token in self._word_ends:
            pieces.append((visible(self.marker), "marker"))
        return pieces

    def label(self, token: int) -> str:
        return plain(self.look(token))

    def parents(self, token: int) -> tuple[int, ...]:
        if isinstance(self.tokenizer, BPETokenizer) and token != UNKNOWN:
            merge = self.tokenizer.merge_for(token)
            return (merge.left, merge.right) if merge else ()
        return ()

    def cards(self, tokens: set[int]) -> dict[int, Any]:
        """Look, bytes and parents of these tokens and of their parents, for the browser."""
        with_parents = tokens.union(*map(self.parents, tokens))
        return {
            token: (self.look(token), self._hex(token), self.parents(token))
            for token in sorted(with_parents)
        }

    def _hex(self, token: int) -> str:
        unknown = token == self.tokenizer.unknown_id
        return "" if unknown else hex_bytes(self.text_bytes(token), longest=24)

    def read_aloud(self, line: Line) -> str:
        """A line as plain text."""
        return "".join(
            part
            if isinstance(part, str)
            else plain(self.look(part) if isinstance(part, int) else part)
            for part in line
        )
