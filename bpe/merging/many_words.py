"""Encoding many words, each in the way that is fastest for it. The ids are the same.

A megabyte at once outgrows the processor's cache, and each merge then waits for memory. So the
words go in chunks.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from bpe.merging.encoder import BPE, Encoder
from bpe.merging.tape import Tape
from bpe.model import Pair
from bpe.text.alphabet import Alphabet

CHUNK = 120_000  # bytes
LONG_WORD = 100  # characters
MANY_WORDS = 200


def encode_short_words(words: list[str], model: BPE) -> dict[str, list[int]]:
    """Encode many words at once, except the long ones and those that the model takes whole."""
    short = [word for word in words if len(word) <= LONG_WORD and not model.is_whole(word)]
    if len(short) < MANY_WORDS or not model.batch:
        return {word: model.encode_word(word) for word in short}
    encoded: dict[str, list[int]] = {}
    for chunk in _in_chunks(sorted(short, key=len)):
        symbols = list(map(model.alphabet.encode, chunk))
        encoded.update(zip(chunk, model.batch.encode(symbols), strict=True))
    return encoded


def encode_on_tapes(
    words: list[str], alphabet: Alphabet, rules: Mapping[Pair, int]
) -> Iterator[list[int]]:
    pieces = _cut_long_words(words, alphabet, rules)
    encoded: dict[str, list[int]] = {}
    short = (word for word in words if word not in pieces)
    for chunk in _in_chunks(dict.fromkeys(chain(short, *pieces.values()))):
        tape = Encoder(Tape(dict.fromkeys(chunk, 1), alphabet), rules).run()
        encoded.update(zip(chunk, tape.words(), strict=True))
    for word, its_pieces in pieces.items():
        encoded[word] = list(chain.from_iterable(map(encoded.__getitem__, its_pieces)))
    return map(encoded.__getitem__, words)


def _in_chunks(words: Iterable[str]) -> Iterator[list[str]]:
    chunk: list[str] = []
    size = 0
    for word in words:
        chunk.append(word)
        size += len(word.encode())
        if size >= CHUNK:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _cut_long_words(
    words: list[str], alphabet: Alphabet, rules: Mapping[Pair, int]
) -> dict[str, list[str]]:
    """Cut only between two base symbols that no merge joins, which changes no token."""
    longest = CHUNK // 16
    pieces: dict[str, list[str]] = {word: [] for word in words if len(word) > longest}
    if alphabet.word_ends or not pieces:
        return {}
    first, last = list(range(len(alphabet))), list(range(len(alphabet)))
    for left, right in rules:
        first.append(first[left])
        last.append(last[right])
    joined = {(last[left], first[right]) for left, right in rules}
    for word, its_pieces in pieces.items():
        start, cut = 0, longest
        while cut < len(word):
            if (alphabet.encode(word[cut - 1])[-1], alphabet.encode(word[cut])[0]) in joined:
                cut += 1
            else:
                its_pieces.append(word[start:cut])
                start, cut = cut, cut + longest
        its_pieces.append(word[start:])
    return pieces
