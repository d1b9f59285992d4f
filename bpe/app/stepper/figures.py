"""Still pictures of tokens, as the browser receives them."""

from collections import deque
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, Literal

import regex
from msgspec import Struct

from bpe.alphabet import UNKNOWN
from bpe.app.stepper.notation import Cards, Lexicon, Line, Piece, hex_bytes, look, tokens_in
from bpe.app.stepper.run import AnyRun
from bpe.app.stepper.sheet import Sheet, lay_out
from bpe.app.stepper.tally import Tally, tally
from bpe.model import Pair
from bpe.split import PATTERNS, split_words
from bpe.tokenizer import BPETokenizer

TREE_TOKENS = 255


class Figure(Struct, kw_only=True, tag_field="kind", rename="camel", omit_defaults=True):
    """A kind is a subclass whose tag names a function in `FIGURES`: see web/figures.js."""

    title: str = ""
    summary: str = ""  # beside the title
    note: str = ""  # under the picture
    colour: str = ""
    linked: bool = False  # pointing at a chip marks its like in the other linked figures


class Strip(Figure, tag="strip"):
    sheet: Sheet
    cards: Cards
    show: Literal["text", "ids", "both"] = "both"
    by_word: bool = False


class Lines(Figure, tag="lines"):
    lines: list[Line]
    cards: Cards
    tone: Literal["", "right", "wrong"] = ""


class Rules(Lines, tag="rules"):
    """Numbered lines."""


class Places(Figure, tag="places"):
    evidence: Tally
    cards: Cards


def strip(ids: Sequence[int], lexicon: Lexicon, **options: Any) -> Strip:
    """Tokens in a row."""
    return Strip(lay_out([[token] for token in ids], lexicon), lexicon.cards(set(ids)), **options)


def word_by_word(text: str, lexicon: Lexicon, **options: Any) -> Strip:
    """Each word of a short text, followed by its tokens and their ids."""
    words = [
        (word, lexicon.tokenizer.encode(word)) for word in regex.findall(PATTERNS["space"], text)
    ]
    words = [(word, ids) for word, ids in words if ids]
    sheet = lay_out([ids for _, ids in words], lexicon, word_a_line=True)
    for line, (word, _) in zip(sheet.lines, words, strict=True):
        line.heading = look((word.strip() or word).encode())
    return Strip(sheet, lexicon.cards(set(sheet.symbols)), by_word=True, **options)


def explained(
    kind: Literal["lines", "rules"], lines: list[Line], lexicon: Lexicon, **options: Any
) -> Lines:
    """Lines with chips in them: as prose or numbered."""
    return (Rules if kind == "rules" else Lines)(lines, lexicon.cards(tokens_in(lines)), **options)


def places(run: AnyRun, pair: Pair, done: int, **options: Any) -> Places:
    """The words that hold a pair after `done` merges, and how they add up to its count."""
    evidence = tally(run.evidence(pair, done), run.lexicon)
    return Places(evidence, run.lexicon.cards(evidence.tokens()), **options)


class Alignment(Figure, tag="alignment"):
    groups: list[dict[str, Any]]
    cards: Cards


class Tree(Figure, tag="tree"):
    root: list[Any]
    cards: Cards


class DecodedText(Figure, tag="text"):
    look: list[Piece]


def alignment(text: str, tokenizer: BPETokenizer, lexicon: Lexicon, longest: int) -> Alignment:
    """Characters, bytes and tokens over the same columns, one a byte.

    They come in groups that end where a character and a token end together, so lines can wrap.
    """
    ids = tokenizer.encode(text)
    marker = None if tokenizer.alphabet.marker_id is None else [None]
    units = deque(
        unit for word in split_words(text, tokenizer.settings) for unit in (*word, *(marker or ()))
    )
    groups: list[dict[str, Any]] = []
    columns = ahead = 0  # ahead: columns of the last character that no token covers yet
    for token in ids:
        if not ahead:
            if columns >= longest:
                break
            groups.append({"characters": [], "bytes": [], "tokens": []})
        group = groups[-1]
        if token == UNKNOWN:
            width = len((units[0] or "").encode())
        else:
            text_bytes = lexicon.text_bytes(token)
            width = len(text_bytes) + (text_bytes != lexicon.spelling(token))
        while ahead < width:
            data = (units.popleft() or "").encode()  # a marker has a column, but no bytes
            group["characters"].append((look(data, lexicon.marker), len(data) or 1))
            group["bytes"] += hex_bytes(data).split() or [""]
            ahead += len(data) or 1
        group["tokens"].append((token, width))
        ahead -= width
        columns += width
    sizes = accumulate(len(group["bytes"]) for group in groups)
    groups = [group for group, size in zip(groups, sizes, strict=True) if size <= 4 * longest]
    shown = [token for group in groups for token, _ in group["tokens"]]
    note = f"The first {len(shown):,} of {len(ids):,} tokens." if len(shown) < len(ids) else ""
    return Alignment(groups, lexicon.cards(set(shown)), note=note)


def tree(token: int, lexicon: Lexicon) -> Tree:
    """A token over its parents, and theirs, as nested [id, left, right]."""
    root: list[Any] = [token]
    waiting, tokens = deque([root]), [token]
    note = ""
    # Where tokens are long, even a few layers are wider than any screen.
    most = TREE_TOKENS if len(lexicon.spelling(token)) <= TREE_TOKENS // 2 + 1 else 7
    while waiting:
        node = waiting.popleft()
        if parents := lexicon.parents(node[0]):
            if len(tokens) >= most:
                note = (
                    "This tree is too large to draw whole. Search for an id at its foot to go on."
                )
                break
            node += ([parent] for parent in parents)
            waiting.extend(node[1:])
            tokens += parents
    return Tree(root, lexicon.cards(set(tokens)), note=note)


def decoded_text(data: bytes, **options: Any) -> Figure:
    """Decoded bytes as running text, with those that make no character in hex."""
    return DecodedText(look(data, longest=4000), **options)
