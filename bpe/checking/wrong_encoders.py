"""The well-known ways to encode wrongly, to compare a student's results with."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise
from typing import Any

from bpe.model import Lookup
from bpe.tokenizer import Tokenizer

Encode = Callable[[str], list[int]]


def wrong_encoders(tokenizer: Tokenizer, special_tokens: bool) -> list[tuple[str, str, Encode]]:
    """Return the known ways to encode wrongly with BPE, each with its cause and description."""
    if not tokenizer.model.applies_merges:
        return []
    model = tokenizer.bpe
    lookup = Lookup({spelling: token for token, spelling in enumerate(model.vocabulary)})

    def longest_match(word: str) -> list[int]:
        spelled = b"".join(map(tokenizer.token_bytes, model.alphabet.encode(word)))
        ids, start = [], 0
        while match := next(lookup.at(spelled, start), None):
            start = match[0]
            ids.append(match[1])
        return ids

    def leftmost_first(word: str) -> list[int]:
        ids = list(model.alphabet.encode(word))
        while True:
            ranks = ((at, model.rank(*pair)) for at, pair in enumerate(pairwise(ids)))
            at, rank = next((each for each in ranks if each[1] is not None), (0, None))
            if rank is None:
                return ids
            ids[at : at + 2] = [model.merges[rank].id]

    def encoder(cut: Encode, splits: bool) -> Encode:
        return lambda text: list(_encode(tokenizer.words(text, special_tokens), cut, splits))

    longest = "the longest token that fits is taken, and the order of the merges is ignored"
    unsplit = "the text is not split into words first"
    leftmost = "the leftmost pair is merged, not the earliest learned"
    return [
        ("split", unsplit, encoder(model.encode_word, splits=False)),
        *(("longest_match", longest, encoder(longest_match, splits)) for splits in (True, False)),
        ("order", leftmost, encoder(leftmost_first, splits=True)),
    ]


def _encode(words: Iterable[Any], cut: Encode, splits: bool) -> Iterator[int]:
    """Cut each word, or else all that stands between two special tokens, which come as ids."""
    for kind, run in groupby(words, type):
        for word in ["".join(run)] if kind is str and not splits else run:
            yield from cut(word) if isinstance(word, str) else [word]
