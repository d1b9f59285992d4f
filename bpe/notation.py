"""How a token looks, on every page and in every download."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import regex

from bpe.baselines import AnyTokenizer

# Text and its kind: "" as written, "sign" for a stand-in, "code" for bytes or a name,
# "marker" for a word's end, "prefix" for `##`, "special" or "unknown" for a whole such token.
Segment = tuple[str, str]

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


def look(data: bytes, marker: str = "", longest: int | None = LONGEST_SHOWN) -> list[Segment]:
    r"""Return the segments to draw for some bytes.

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
        segments = _segments(first)
        for other in others:
            segments += [(_code_point(marker[0]), "code"), *_segments(marker[1:] + other)]
        return segments
    return _segments(text)


def _segments(text: str) -> list[Segment]:
    word = text.removeprefix(" ")
    if word.isascii() and word.isalnum():  # most tokens
        return [(word, "")] if word == text else [(SIGNS[" "], "sign"), (word, "")]
    segments: list[Segment] = []
    done = 0
    for match in _SPECIAL.finditer(text, concurrent=False):
        found = match[0]
        segments.append((text[done : match.start()], ""))
        if match.lastgroup == "stray":
            segments.append((hex_bytes(found.encode(errors="surrogateescape")), "code"))
        elif match.lastgroup == "mark":
            segments.append(("◌" + found, ""))
        elif found in SIGNS:
            segments.append((SIGNS[found], "sign"))
        else:
            segments.append((NAMES.get(found) or _code_point(found), "code"))
        done = match.end()
    segments.append((text[done:], ""))
    return [segment for segment in segments if segment[0]]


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


def plain(segments: list[Segment]) -> str:
    """Write a look as plain text, for places without styling, such as a table."""
    return "".join(f"⟨{text}⟩" if kind == "code" else text for text, kind in segments)


def visible(text: str) -> str:
    return plain(look(text.encode()))


class Notation:
    """Writes the tokens of one tokenizer."""

    def __init__(
        self, tokenizer: AnyTokenizer, spell: Callable[[int], bytes] | None = None
    ) -> None:
        self.tokenizer = tokenizer
        self.marker, self.prefix = tokenizer.model.marker, tokenizer.model.prefix
        # A page asks for the same few tokens thousands of times.
        self.spelling = lru_cache(1024)(spell or tokenizer.token_bytes)
        has_marks = self.marker or self.prefix  # which `text_bytes` leaves out
        self.text_bytes = lru_cache(1024)(tokenizer.text_bytes) if has_marks else self.spelling

    def text_of(self, tokens: Iterable[int]) -> bytes:
        return b"".join(map(self.text_bytes, tokens))

    def look(self, token: int, longest: int | None = LONGEST_SHOWN) -> list[Segment]:
        if token == self.tokenizer.unknown_id:
            return [(self.spelling(token).decode(), "unknown")]
        text = self.text_bytes(token)
        if token in self.tokenizer.special_ids:
            return [(plain(look(text)), "special")]
        segments = look(text, self.marker, longest)
        if token in self.tokenizer.model.word_ends:
            segments.append((visible(self.marker), "marker"))
        elif self.prefix and text != self.spelling(token):
            segments.insert(0, (self.prefix, "prefix"))
        return segments or [("∅", "sign")]  # a published vocabulary may skip an id

    def label(self, token: int) -> str:
        return plain(self.look(token))

    def parents(self, token: int) -> tuple[int, ...]:
        merge = self.tokenizer.merge_for(token)
        return (merge.left, merge.right) if merge else ()
