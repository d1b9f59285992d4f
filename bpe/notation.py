"""How a token looks, on every page and in every download."""

from collections.abc import Collection, Iterable
from functools import cached_property

import regex

from bpe.baselines import AnyTokenizer
from bpe.merging.encoder import BPE
from bpe.merging.tokenizer import BPETokenizer
from bpe.model import Merge
from bpe.tokenizer import Tokenizer
from bpe.wordpiece.model import WordPiece

# Text and its kind: "" as written, "sign" for a stand-in, "code" for bytes or a name,
# "marker" for a word's end, "prefix" for `##`, "special" or "unknown" for a whole such token.
Piece = tuple[str, str]

LONGEST_SHOWN = 120  # bytes

SIGNS = {" ": "␣", "\n": "↵", "\t": "⇥"}
NAMES = {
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
    r"""Return the pieces to draw for some bytes.

    Text that reads like `marker` is set apart from it.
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
        return [(word, "")] if word == text else [(SIGNS[" "], "sign"), (word, "")]
    pieces: list[Piece] = []
    done = 0
    for match in _SPECIAL.finditer(text, concurrent=False):
        found = match[0]
        pieces.append((text[done : match.start()], ""))
        if match.lastgroup == "stray":
            pieces.append((hex_bytes(found.encode(errors="surrogateescape")), "code"))
        elif match.lastgroup == "mark":
            pieces.append(("◌" + found, ""))
        elif found in SIGNS:
            pieces.append((SIGNS[found], "sign"))
        else:
            pieces.append((NAMES.get(found) or _code_point(found), "code"))
        done = match.end()
    pieces.append((text[done:], ""))
    return [piece for piece in pieces if piece[0]]


def _code_point(character: str) -> str:
    return f"U+{ord(character):04X}"


def _boundary(data: bytes, index: int) -> int:
    """Return the start of the character at `index`."""
    while index and data[index] & 0xC0 == 0x80:
        index -= 1
    return index


def hex_bytes(data: bytes, longest: int | None = None) -> str:
    if longest and len(data) > longest:
        return f"{hex_bytes(data[:longest])} … ({len(data):,} bytes)"
    return data.hex(" ").upper()


def plain(pieces: list[Piece]) -> str:
    """Write a look as plain text, for places without styling, such as a table."""
    return "".join(f"⟨{text}⟩" if kind == "code" else text for text, kind in pieces)


def visible(text: str) -> str:
    return plain(look(text.encode()))


class Notation:
    """Writes the tokens of one tokenizer."""

    def __init__(self, tokenizer: AnyTokenizer) -> None:
        self.tokenizer = tokenizer
        self.marker = ""  # ends a word
        self.prefix = ""  # continues one
        self._spellings: list[bytes] = []
        self._word_ends: set[int] = set()
        self._special: Collection[int] = ()
        if isinstance(tokenizer, Tokenizer):
            self._special = tokenizer.special_ids
            if isinstance(tokenizer.model, WordPiece):
                self.prefix = tokenizer.model.prefix
        if isinstance(tokenizer, BPETokenizer):
            self._spellings = tokenizer.spell_all()
            self.marker = tokenizer.settings.end_of_word
            self._word_ends.update(tokenizer.alphabet.word_ends)
            for merge in tokenizer.merges if self.marker else ():
                if merge.right in self._word_ends:
                    self._word_ends.add(merge.id)

    def spelling(self, token: int) -> bytes:
        if 0 <= token < len(self._spellings):
            return self._spellings[token]
        return self.tokenizer.token_bytes(token)

    def text_bytes(self, token: int) -> bytes:
        """Return a token's spelling without its marker or its `##`."""
        if 0 <= token < len(self._spellings) and not self.marker:  # the usual case
            return self._spellings[token]
        spelling = self.spelling(token)
        if token in self._word_ends:
            return spelling.removesuffix(self.marker.encode())
        return (self.prefix and spelling.removeprefix(self.prefix.encode())) or spelling

    def text_of(self, tokens: Iterable[int]) -> bytes:
        return b"".join(map(self.text_bytes, tokens))

    def look(self, token: int) -> list[Piece]:
        if token == self.tokenizer.unknown_id:
            return [(self.spelling(token).decode(), "unknown")]
        text = self.text_bytes(token)
        if token in self._special:
            return [(plain(look(text)), "special")]
        pieces = look(text, self.marker)
        if token in self._word_ends:
            pieces.append((visible(self.marker), "marker"))
        elif self.prefix and text != self.spelling(token):
            pieces.insert(0, (self.prefix, "prefix"))
        return pieces or [("∅", "sign")]  # a published vocabulary may skip an id

    def label(self, token: int) -> str:
        return plain(self.look(token))

    def merge_for(self, token: int) -> Merge | None:
        """Return the first merge that makes a token. A published tokenizer may have several."""
        if isinstance(self.tokenizer, BPETokenizer):
            return self.tokenizer.merge_for(token)
        model = getattr(self.tokenizer, "model", None)
        return model.merge_for(token) if isinstance(model, BPE) else self._merge_by_id.get(token)

    @cached_property
    def _merge_by_id(self) -> dict[int, Merge]:
        merges = self.tokenizer.merges if isinstance(self.tokenizer, Tokenizer) else ()
        return {merge.id: merge for merge in reversed(merges)}

    def parents(self, token: int) -> tuple[int, ...]:
        merge = self.merge_for(token)
        return (merge.left, merge.right) if merge else ()
