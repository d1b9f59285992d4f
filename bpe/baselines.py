"""The three tokenizers that BPE is measured against."""

import unicodedata
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from itertools import chain
from types import MappingProxyType
from typing import ClassVar, Literal

from bpe.errors import unknown_id
from bpe.model import Merge, TokenFacts
from bpe.settings import Settings
from bpe.text.alphabet import UNKNOWN_SPELLING
from bpe.text.reading import utf8


class AnyTokenizer(ABC):
    """What a `bpe.Tokenizer` and the three baselines all answer."""

    unit: ClassVar[Literal["character", "byte", "word", "subword"]]  # what one token stands for
    model = TokenFacts()  # a baseline has no model that cuts words
    settings: Settings | None = None  # that prepare its text, unless a `tokenizer.json` does that
    added_tokens: Mapping[int, str] = MappingProxyType({})  # found before the model sees the text
    special_ids: Collection[int] = ()  # those of them that are found only on request

    @property
    @abstractmethod
    def vocab_size(self) -> int: ...
    @abstractmethod
    def encode(self, text: str) -> list[int]: ...
    @abstractmethod
    def decode(self, ids: Iterable[int]) -> str: ...
    @abstractmethod
    def token_bytes(self, id: int) -> bytes: ...

    @property
    def unknown_id(self) -> int | None:
        return self.model.unknown_id

    def text_bytes(self, id: int) -> bytes:
        """Return the text that a token stands for: its bytes, without a marker or a `##`."""
        spelling, model = self.token_bytes(id), self.model
        if id in model.word_ends:
            return spelling.removesuffix(model.marker.encode())
        if model.prefix and id not in self.added_tokens:
            return spelling.removeprefix(model.prefix.encode()) or spelling
        return spelling

    def merge_for(self, id: int) -> Merge | None:
        """Return the first merge that makes a token. A published tokenizer may have several."""
        return self.model.merge_for(id)


class CharacterTokenizer(AnyTokenizer):
    """One token a character; the id is its Unicode code point.

    >>> CharacterTokenizer().encode("a🐢")
    [97, 128034]
    """

    unit = "character"

    @property
    def vocab_size(self) -> int:
        return _assigned_characters()

    def encode(self, text: str) -> list[int]:
        utf8(text)
        return list(map(ord, text))

    def decode(self, ids: Iterable[int]) -> str:
        return "".join(map(cache(lambda token: self.token_bytes(token).decode()), ids))

    def token_bytes(self, id: int) -> bytes:
        try:
            return chr(id).encode()
        except (ValueError, TypeError, OverflowError):
            raise unknown_id(id) from None


@cache
def _assigned_characters() -> int:
    # The other code points are unassigned (Cn), or for private use (Co). Cs is a surrogate.
    codes = chain(range(0x40000), range(0xE0000, 0xE1000))
    kinds = Counter(map(unicodedata.category, map(chr, codes)))
    return kinds.total() - kinds["Cn"] - kinds["Co"] - kinds["Cs"]


class ByteTokenizer(AnyTokenizer):
    """One token a UTF-8 byte.

    >>> ByteTokenizer().encode("a🐢")
    [97, 240, 159, 144, 162]
    """

    unit = "byte"
    vocab_size = 256

    def encode(self, text: str) -> list[int]:
        return list(utf8(text))

    def decode(self, ids: Iterable[int]) -> str:
        ids = list(ids)
        for token in set(ids):
            self.token_bytes(token)
        return bytes(ids).decode(errors="replace")

    def token_bytes(self, id: int) -> bytes:
        if id not in range(256):
            raise unknown_id(id)
        return bytes([int(id)])


class WordTokenizer(AnyTokenizer):
    """One token for each word of the corpus, numbered from 1; any other word is 0.

    >>> WordTokenizer("low lower").encode("lower lowly")
    [2, 0]
    """

    unit = "word"
    unknown_id = 0

    def __init__(self, corpus: str) -> None:
        utf8(corpus)
        distinct = dict.fromkeys(corpus.split())
        self._ids = {word: token for token, word in enumerate(distinct, start=1)}
        self._words = [UNKNOWN_SPELLING.decode(), *distinct]

    @property
    def vocab_size(self) -> int:
        return len(self._words)

    def encode(self, text: str) -> list[int]:
        utf8(text)
        return [self._ids.get(word, self.unknown_id) for word in text.split()]

    def decode(self, ids: Iterable[int]) -> str:
        return " ".join(map(cache(self._word), ids))

    def token_bytes(self, id: int) -> bytes:
        return self._word(id).encode()

    def _word(self, token: int) -> str:
        if token not in range(len(self._words)):
            raise unknown_id(token)
        return self._words[int(token)]
