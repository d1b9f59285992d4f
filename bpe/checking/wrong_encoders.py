"""The well-known ways to encode wrongly, to compare a student's results with."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise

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

    def by_word(cut: Encode) -> Encode:
        return lambda text: _encode(tokenizer.words(text, special_tokens), cut)

    def unsplit(cut: Encode) -> Encode:
        return lambda text: _encode(_joined(tokenizer.words(text, special_tokens)), cut)

    longest = "the longest token that fits is taken, and the order of the merges is ignored"
    return [
        ("split", "the text is not split into words first", unsplit(model.encode_word)),
        ("longest_match", longest, by_word(longest_match)),
        ("longest_match", longest, unsplit(longest_match)),
        ("order", "the leftmost pair is merged, not the earliest learned", by_word(leftmost_first)),
    ]


def _encode(words: Iterable[str | int], cut: Encode) -> list[int]:
    return [token for word in words for token in (cut(word) if isinstance(word, str) else [word])]


def _joined(words: Iterable[str | int]) -> Iterator[str | int]:
    """Join the words that stand between special tokens."""
    for kind, run in groupby(words, type):
        if kind is str:
            yield "".join(map(str, run))
        else:
            yield from run
