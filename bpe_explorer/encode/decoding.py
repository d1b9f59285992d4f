"""From ids back to text, and each id down to its base symbols."""

import re
from collections.abc import Sequence

from bpe.errors import InputError
from bpe.notation import Notation, Segment, hex_bytes, look
from bpe.tokenizer import Tokenizer
from bpe_explorer.server import limits
from bpe_explorer.tokens.cards import Cards, cards_of
from bpe_explorer.tokens.figures import Figure

LONGEST_STAGE = 40  # ids
UNFOLDED_IDS = 40
DECODED_BYTES = limits.MB
SIGNED_BYTES = 2000  # a longer text is shown as it reads, with no signs for whitespace


class Copyable(Figure, tag="copyable"):
    look: list[Segment]
    whole: str
    action: str


class Unfolding(Figure, tag="unfolding"):
    rows: list[tuple[int, list[str]]]
    cards: Cards


def decoding(ids: Sequence[int], tokenizer: Tokenizer, notation: Notation) -> list[Figure]:
    sizes = {token: len(tokenizer.token_bytes(token)) for token in dict.fromkeys(ids)}
    if sum(map(sizes.__getitem__, ids)) > DECODED_BYTES:
        raise InputError(f"These ids spell more than {DECODED_BYTES // limits.MB} MB. Use fewer.")
    data = tokenizer.decode_bytes(ids)
    text = data.decode(errors="replace")
    why = ""
    if text.encode() != data:
        why = (
            "Bytes in hex are only part of a character. In UTF-8 a character takes up to four "
            "bytes, and these ids start or end inside one. A copy has U+FFFD in their place."
        )
    first = ids[:UNFOLDED_IDS]
    return [
        Copyable(_running_text(data), text, "Copy text", title="Text", note=why),
        Unfolding(
            [(token, unfold(token, notation)) for token in first],
            cards_of(notation, set(first)),
            title="Each id",
            summary="is unfolded into its base symbols."
            if any(map(notation.parents, first))
            else "",
            note=f"The first {len(first)} of {len(ids):,} are shown." * (len(first) < len(ids)),
        ),
    ]


def _running_text(data: bytes) -> list[Segment]:
    if len(data) <= SIGNED_BYTES:
        return look(data, longest=None)
    parts = re.split("([\udc80-\udcff]+)", data.decode(errors="surrogateescape"))
    return [
        (hex_bytes(part.encode(errors="surrogateescape")), "code") if number % 2 else (part, "")
        for number, part in enumerate(parts)
    ]


def unfold(token: int, notation: Notation) -> list[str]:
    """Write an id, and again with one more layer of merges undone each time.

    A long line ends in ….
    """
    stages = [str(token)]
    while (deeper := _undone(token, len(stages), notation)) != stages[-1]:
        if deeper.count(",") >= LONGEST_STAGE:
            return [*stages, "…"]
        stages.append(deeper)
    return stages


def _undone(token: int, layers: int, notation: Notation) -> str:
    if not (layers and (parents := notation.parents(token))):
        return str(token)
    return "({}, {})".format(*(_undone(each, layers - 1, notation) for each in parents))
