"""Still pictures of tokens, as the browser receives them."""

from collections import deque
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import regex

from bpe.alphabet import UNKNOWN
from bpe.app.stepper.notation import Lexicon, Line, hex_bytes, look
from bpe.app.stepper.sheet import lay_out
from bpe.split import PATTERNS, split_words
from bpe.tokenizer import BPETokenizer

Figure = dict[str, Any]

TREE_TOKENS = 255


def strip(ids: Sequence[int], lexicon: Lexicon, **options: Any) -> Figure:
    """Tokens in a row. Options: title, note, colour, show ("text", "ids", "both"), linked."""
    sheet = lay_out([[token] for token in ids], lexicon)
    return {"kind": "strip", "sheet": sheet, "cards": lexicon.cards(set(ids)), **options}


def word_by_word(text: str, lexicon: Lexicon, **options: Any) -> Figure:
    """Each word of a short text, followed by its tokens and their ids."""
    words = [
        (word, lexicon.tokenizer.encode(word)) for word in regex.findall(PATTERNS["space"], text)
    ]
    words = [(word, ids) for word, ids in words if ids]
    sheet = lay_out([ids for _, ids in words], lexicon, word_a_line=True)
    for line, (word, _) in zip(sheet["lines"], words, strict=True):
        line["heading"] = look((word.strip() or word).encode())
    cards = lexicon.cards(set(sheet["symbols"]))
    return {"kind": "strip", "sheet": sheet, "cards": cards, "byWord": True, **options}


def alignment(text: str, tokenizer: BPETokenizer, lexicon: Lexicon, longest: int) -> Figure:
    """Characters, bytes and tokens over the same columns, one a byte.

    They come in groups that end where a character and a token end together, so lines can wrap.
    """
    ids = tokenizer.encode(text)
    marker = None if tokenizer.alphabet.marker_id is None else [None]
    units = deque(
        unit for word in split_words(text, tokenizer.settings) for unit in (*word, *(marker or ()))
    )
    groups: list[Figure] = []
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
    return {"kind": "alignment", "groups": groups, "cards": lexicon.cards(set(shown)), "note": note}


def tree(token: int, lexicon: Lexicon) -> Figure:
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
    return {"kind": "tree", "root": root, "cards": lexicon.cards(set(tokens)), "note": note}


def decoded_text(data: bytes, **options: Any) -> Figure:
    """Decoded bytes as running text, with those that make no character in hex."""
    return {"kind": "text", "look": look(data, longest=4000), **options}


def explained(kind: str, lines: list[Line], lexicon: Lexicon, **options: Any) -> Figure:
    """Lines with chips in them: as prose ("lines") or numbered ("rules")."""
    tokens = {part for line in lines for part in line if isinstance(part, int)}
    return {"kind": kind, "lines": lines, "cards": lexicon.cards(tokens), **options}
