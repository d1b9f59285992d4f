"""A text in tracks: several tokenizers by character, or one tokenizer by byte."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bpe.notation import Notation, look
from bpe_explorer.encode.encoding import Encoding
from bpe_explorer.encode.grids import Aligned, Cell, Track, character_cells, renumbered, with_cuts
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember
from bpe_explorer.tokens.cards import cards_of
from bpe_explorer.tokens.wording import counted, trip_text

SHOWN_CHARACTERS = 400
SHOWN_BYTES = 240
WIDEST_TOKEN = 32  # bytes, past which a token's are not spelled out


class Side(NamedTuple):
    """One tokenizer's share of the comparison."""

    track: Track
    cells: list[Cell]


def shown_characters(encoding: Encoding, token: int) -> range:
    start = encoding.starts[token] // SHOWN_CHARACTERS * SHOWN_CHARACTERS
    return range(start, min(start + SHOWN_CHARACTERS, len(encoding.text)))


@remember
def side(chosen: Handle, encoding: Encoding, characters: range) -> Side:
    """Lay out one tokenizer's row.

    Tokens that share a character share a cell, and so does a marker, which covers none.
    """
    cells: list[Cell] = []
    first = bisect_right(encoding.ends, characters.start)
    for at in range(first, bisect_left(encoding.starts, characters.stop + 1)):
        start = max(encoding.starts[at], characters.start)
        end = min(encoding.ends[at], characters.stop)
        if cells and (start < cells[-1].end or encoding.starts[at] == encoding.ends[at]):
            cells[-1].end = max(end, cells[-1].end)
            cells[-1].ids.append(encoding.ids[at])
        elif start < end:
            cells.append(Cell(start, end, [encoding.ids[at]]))
    cards = cards_of(chosen.notation, {token for cell in cells for token in cell.ids})
    label = chosen.label
    if chosen.whole:
        label += f", first {counted(len(chosen.tokenizer.merges), 'merge')}"
    trip = trip_text(encoding.round_trip, encoding.unknown)
    track = Track(label, cards, chosen.colour, counted(len(encoding.ids), "token"), trip)
    return Side(track, with_cuts(cells, chosen.notation))


def side_by_side(text: str, characters: range, sides: Sequence[Side]) -> Aligned:
    edges = {characters.start, characters.stop}
    edges.update(edge for each in sides for cell in each.cells for edge in (cell.start, cell.end))
    written = [
        Cell(start, end, look=look(text[start:end].encode()), mark="character")
        for start, end in pairwise(sorted(edges))
    ]
    rows = [written, *(each.cells for each in sides)]
    note = _part("Characters", characters, len(text))
    return Aligned([Track("text"), *(each.track for each in sides)], _grouped(rows), note=note)


def by_byte(encoding: Encoding, notation: Notation, token: int) -> Aligned:
    """Align characters, bytes and tokens.

    They begin at the start of the text, or if that is far back, at the chosen token.
    """
    is_early = encoding.ends[token] < SHOWN_BYTES // 4
    first = 0 if is_early else encoding.token_at(encoding.place_of(token))
    columns: list[bytes] = []
    tokens: list[Cell] = []
    for at in range(first, len(encoding.ids)):
        if len(columns) >= SHOWN_BYTES and (
            encoding.starts[at] >= encoding.ends[at - 1] or len(columns) > 2 * SHOWN_BYTES
        ):
            break
        id, start = encoding.ids[at], len(columns)
        data = notation.text_bytes(id)
        if id == notation.tokenizer.unknown_id:
            data = encoding.text[encoding.starts[at] : encoding.ends[at]].encode()
        columns += (
            [data] if len(data) > WIDEST_TOKEN or not data else [bytes([byte]) for byte in data]
        )
        tokens.append(Cell(start, len(columns), [id]))
    written = [_byte_cell(at, data) for at, data in enumerate(columns)]
    characters = character_cells(columns)
    points = [_code_point(each, b"".join(columns[each.start : each.end])) for each in characters]
    cards = cards_of(notation, {cell.ids[0] for cell in tokens})
    summary = "Each character has a number, its code point, which UTF-8 writes in 1 to 4 bytes."
    typed = encoding.text[encoding.starts[first] : encoding.ends[first + len(tokens) - 1]]
    if b"".join(columns) != typed.encode():
        summary += " These are the bytes after the tokenizer has normalized and split your text."
    return Aligned(
        [Track("characters"), Track("code points"), Track("bytes"), Track("tokens", cards)],
        _grouped([characters, points, written, with_cuts(tokens, notation)]),
        title="From characters to tokens",
        summary=summary,
        note=_part("Tokens", range(first, first + len(tokens)), len(encoding.ids)),
    )


def _byte_cell(at: int, data: bytes) -> Cell:
    written = data.hex().upper() if len(data) < 2 else f"{len(data):,} bytes"
    return Cell(at, at + 1, look=[(written, "")], mark="byte")


def _code_point(character: Cell, data: bytes) -> Cell:
    text = data.decode(errors="ignore")  # a marker has none, and a very long token has many
    written = f"U+{ord(text):04X}" if len(text) == 1 else ""
    return Cell(character.start, character.end, look=[(written, "")], mark="byte")


def _part(unit: str, shown: range, total: int) -> str:
    if len(shown) == total:
        return ""
    return (
        f"{unit} {shown.start + 1:,} to {shown.stop:,} of {total:,} are shown. "
        "Choose a token above to see another part."
    )


def _grouped(rows: Sequence[Sequence[Cell]]) -> list[list[list[Cell]]]:
    cells = [cell for row in rows for cell in row]
    spanned = {inner for cell in cells for inner in range(cell.start + 1, cell.end)}
    starts = sorted({cell.start for cell in cells} - spanned)
    groups: list[list[list[Cell]]] = [[[] for _ in rows] for _ in starts]
    for track, row in enumerate(rows):
        for cell in row:
            groups[bisect_right(starts, cell.start) - 1][track].append(cell)
    return list(map(renumbered, groups))
