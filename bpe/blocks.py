"""Encoding a long text in blocks. Only speed depends on this: the ids are the same.

One tape for a megabyte outgrows the processor's cache, and each merge then waits for memory.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bpe.tokenizer import BPETokenizer

BLOCK = 120_000  # bytes


def in_blocks(words: Iterable[str]) -> Iterator[list[str]]:
    block: list[str] = []
    size = 0
    for word in words:
        block.append(word)
        size += len(word.encode())
        if size >= BLOCK:
            yield block
            block, size = [], 0
    yield block


def cut_long_words(words: list[str], tokenizer: "BPETokenizer") -> list[str]:
    """Cut only between two base symbols that no merge joins, which changes no token."""
    alphabet, longest = tokenizer.alphabet, BLOCK // 16
    if alphabet.marker_id is not None or max(map(len, words), default=0) <= longest:
        return words
    first, last = list(range(len(alphabet))), list(range(len(alphabet)))
    for merge in tokenizer.merges:
        first.append(first[merge.left])
        last.append(last[merge.right])
    joined = {(last[merge.left], first[merge.right]) for merge in tokenizer.merges}
    pieces = []
    for word in words:
        start, cut = 0, longest
        while cut < len(word):
            if (alphabet.encode(word[cut - 1])[-1], alphabet.encode(word[cut])[0]) in joined:
                cut += 1
            else:
                pieces.append(word[start:cut])
                start, cut = cut, cut + longest
        pieces.append(word[start:])
    return pieces
