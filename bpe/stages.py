"""Encoding taken apart: what each stage makes of a text, and from which of its characters."""

from functools import cache
from itertools import islice
from typing import NamedTuple

from bpe.tokenizer import Tokenizer


class Token(NamedTuple):
    """Tokens that are parts of one character share its span."""

    id: int
    start: int
    end: int


class Word(NamedTuple):
    text: str  # as the model gets it, such as "Ġlow"
    spelling: bytes  # what that stands for, such as b" low"
    start: int
    end: int
    tokens: list[Token]


class Stretch(NamedTuple):
    """An added token, or the plain text between two of them."""

    start: int
    end: int
    added: int | None
    normalized: str
    words: list[Word]


def stages(tokenizer: Tokenizer, text: str, special_tokens: bool = False) -> list[Stretch]:
    """Trace a text through each stage of a tokenizer.

    The stretches cover the text, and every offset counts characters of the text as given.
    >>> from bpe import Settings, train
    >>> [stretch] = stages(train("low low", Settings(lowercase=True)), "A LOW")
    >>> stretch.normalized, stretch.words[1].tokens
    ('a low', [Token(id=32, start=1, end=2), Token(id=257, start=2, end=5)])
    """
    origins = iter(tokenizer.origins(text, special_tokens))
    cut = cache(tokenizer.model.cut)
    stretches: list[Stretch] = []
    words: list[Word] = []

    def locate(word: str) -> Word:
        characters = zip(word, islice(origins, len(word)), strict=True)
        of_byte = [origin for character, origin in characters for _ in character.encode()]
        of_byte.append((of_byte[-1][1],) * 2)  # an end-of-word marker covers nothing
        tokens = [
            Token(token, of_byte[start][0], of_byte[end - 1][1]) for start, end, token in cut(word)
        ]
        return Word(word, tokenizer.word_bytes(word), of_byte[0][0], of_byte[-1][1], tokens)

    def close_plain_text(end: int) -> None:
        start = stretches[-1].end if stretches else 0
        if start < end or words:
            plain = tokenizer.normalize(text[start:end])
            stretches.append(Stretch(start, max(start, end), None, plain, words.copy()))
            words.clear()

    for word in tokenizer.words(text, special_tokens):
        if isinstance(word, str):
            words.append(locate(word))
        else:
            start, end = next(origins)
            close_plain_text(start)
            stretches.append(Stretch(start, end, word, tokenizer.added_tokens[word], []))
    close_plain_text(len(text))
    return stretches
