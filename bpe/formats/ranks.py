"""tiktoken's rank files: a token on each line, in Base64, with its rank, which is also its id."""

import base64
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise

from bpe.errors import InputError
from bpe.formats.files import Source, contents
from bpe.merging.encoder import BPE, join
from bpe.model import Merge, Pair
from bpe.settings import Settings
from bpe.text.alphabet import CLOSED
from bpe.text.split import PATTERNS
from bpe.tokenizer import TrainedTokenizer

HIGHEST_RANK = 2_000_000  # a table of this many is made


class RankedBytes:
    """The 256 bytes, with whichever ids the file gives them."""

    def __init__(self, ids: Mapping[bytes, int]) -> None:
        try:
            self._ids = [ids[bytes([byte])] for byte in range(256)]
        except KeyError as error:
            raise InputError(
                f"This rank file lacks the byte {error.args[0].hex().upper()}, and needs all 256."
            ) from None

    def encode(self, word: str) -> list[int]:
        return self.of_bytes(word.encode())

    def of_bytes(self, spelling: bytes) -> list[int]:
        return list(map(self._ids.__getitem__, spelling))

    def spans(self, word: str) -> list[tuple[int, int]]:
        return list(pairwise(range(len(word.encode()) + 1)))


def write_ranks(vocabulary: Sequence[bytes]) -> str:
    return "".join(
        f"{base64.b64encode(spelling).decode()} {token}\n"
        for token, spelling in enumerate(vocabulary)
        if spelling
    )


def from_tiktoken(ranks: Source, pattern: str) -> TrainedTokenizer:
    """`pattern` is the regular expression that splits words, or a split's name, such as "gpt4"."""
    if not isinstance(pattern, str):
        raise InputError("A rank file needs its split pattern: a regular expression, or 'gpt4'.")
    split = next((name for name, known in PATTERNS.items() if pattern in (name, known)), None)
    settings = Settings(split=split) if split else Settings(pattern=pattern)
    ids = _read(contents(ranks))
    alphabet = RankedBytes(ids)
    vocabulary = [b""] * (max(ids.values()) + 1)
    whole_words = {}
    for spelling, token in ids.items():
        vocabulary[token] = spelling
        with suppress(UnicodeError):
            whole_words[spelling.decode()] = token
    model = BPE(vocabulary, alphabet, _merges(vocabulary, ids, alphabet), whole_words=whole_words)
    return TrainedTokenizer(model, settings)


def _read(data: bytes) -> dict[bytes, int]:
    ids: dict[bytes, int] = {}
    taken = set()
    for number, line in enumerate(data.splitlines(), start=1):
        if not line.strip():
            continue
        try:
            written, rank = line.split()
            spelling, token = base64.b64decode(written, validate=True), int(rank)
        except ValueError:
            raise InputError(
                f"This is not a rank file: line {number:,} is not a token in Base64 and its rank."
            ) from None
        if spelling in ids or token in taken or token not in range(HIGHEST_RANK):
            raise InputError(
                f"Line {number:,} of this rank file repeats a token or a rank, "
                f"or its rank is not from 0 to {HIGHEST_RANK - 1:,}."
            )
        ids[spelling] = token
        taken.add(token)
    if not ids:
        raise InputError("This rank file is empty.")
    return ids


def _merges(vocabulary: list[bytes], ids: dict[bytes, int], alphabet: RankedBytes) -> list[Merge]:
    """A rank file lists no merges: tiktoken joins any two neighbours that spell a token.

    Wherever a token forms, its bytes merge as they would alone. So the last join of those bytes
    is the one merge that can ever make it. A token with none is found only as a whole word.
    """

    def rank_of(pair: Pair) -> int | None:
        left, right = pair
        return None if CLOSED in pair else ids.get(vocabulary[left] + vocabulary[right])

    merges = []
    for token, spelling in enumerate(vocabulary):
        symbols = alphabet.of_bytes(spelling)
        for made, gap in join(symbols, rank_of, made_by=int):
            if made == token:
                merges.append(Merge(ids[spelling[:gap]], ids[spelling[gap:]], token, None))
    return merges
