"""A tokenizer from a `tokenizer.json`: the library prepares the words, and our model cuts them."""

import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING, Any

import msgspec

from bpe.formats.byte_level import spelling_of, to_visible
from bpe.formats.hub import Repository
from bpe.formats.huggingface.splitter import Splitter, as_input_error
from bpe.model import Model
from bpe.text.reading import utf8
from bpe.tokenizer import Span, Tokenizer

if TYPE_CHECKING:
    from tokenizers.decoders import Decoder


@dataclass(eq=False, repr=False, kw_only=True)
class PublishedTokenizer(Tokenizer):
    source: bytes  # the file, compressed
    repository: Repository | None = None  # where it came from, and its configuration is
    model: Model = field()  # required, though the base class has a default
    names: Sequence[str]  # of the model's tokens, as the file writes them
    is_byte_level: bool
    has_byte_fallback: bool
    added_tokens: Mapping[int, str] = field()
    special_ids: frozenset[int]
    splitter: Splitter
    decoder: "Decoder | None"
    safe_cuts: re.Pattern[str] | None  # places in a word that no merge can cross
    template: tuple[Sequence[int], Sequence[int]] = ((), ())
    word_end: str = ""  # a suffix that the file's own decoder would leave in the text

    def normalize(self, text: str) -> str:
        return self.splitter.normalize(text)

    def each_word(self, text: str, special_tokens: bool = False) -> list[str | int]:
        utf8(text)
        added = self._added_by_its_id()
        ids, names = self.splitter.words(text, special_tokens)
        return [added[token] if token else name for token, name in zip(ids, names, strict=True)]

    def _added_by_its_id(self) -> dict[int, int]:
        """Map the library's ids of added tokens to ours.

        Without the model, the library numbers the added tokens in its own way.
        """
        its_id = self.splitter.tokenizer().token_to_id
        return {its_id(name) or 0: token for token, name in self.added_tokens.items()}

    def origins(self, text: str, special_tokens: bool = False) -> list[Span]:
        utf8(text)
        return self.splitter.find(text, "character", special_tokens)[2]

    def word_bytes(self, word: str) -> bytes:
        return spelling_of(word, self.is_byte_level)

    def encode_words(self, words: list[str]) -> Iterable[list[int]]:
        """Encode words.

        Llama 2 takes a whole text as one word. Its parts repeat, and each is encoded once.
        """
        if self.safe_cuts is None:
            return super().encode_words(words)
        in_parts = list(map(self.safe_cuts.split, words))
        distinct = list(dict.fromkeys(chain.from_iterable(in_parts)))
        encoded = dict(zip(distinct, super().encode_words(distinct), strict=True))
        return ([token for part in parts for token in encoded[part]] for parts in in_parts)

    def name_in_file(self, id: int) -> str:
        is_new = id >= len(self.names)  # made by `bpe.extend`
        return to_visible(self.model.vocabulary[id]) if is_new else self.names[id]

    def document(self) -> dict[str, Any]:
        """Return its file, as the objects that JSON is written from."""
        document = msgspec.json.decode(zlib.decompress(self.source), type=dict[str, Any])
        document.setdefault("added_tokens", [])
        if self.model.is_cut_short or self.model.new_merges:
            document["model"] |= self._changed_model(document["model"]["vocab"])
        # `encode` neither cuts a text short nor pads it.
        return document | {"truncation": None, "padding": None}

    def _changed_model(self, vocab: dict[str, int]) -> dict[str, Any]:
        """Write the vocabulary and merges of a BPE that has been cut short or extended."""
        model, names = self.bpe, list(self.names)
        names += map(self.name_in_file, range(len(names), len(model.vocabulary)))
        vocab |= {name: token for token, name in enumerate(names) if name}
        merges = [(names[left], names[right]) for left, right, _, _ in model.merges]
        return {"vocab": vocab, "merges": merges, "ignore_merges": model.takes_whole_words}

    def token_bytes(self, id: int) -> bytes:
        spelling = super().token_bytes(id)
        if id in self.added_tokens:
            return spelling
        return spelling_of(self.name_in_file(int(id)), self.is_byte_level, self.has_byte_fallback)

    def decode_bytes(self, ids: Iterable[int]) -> bytes:
        text = self._decoded(list(ids))
        if self.word_end:  # as CLIP's own class does
            return text.replace(self.word_end.encode(), b" ").removesuffix(b" ")
        return text

    def _decoded(self, ids: list[int]) -> bytes:
        spelled = {token: self.token_bytes(token) for token in set(ids)}
        if self.decoder is None and self.is_byte_level:
            return b"".join(map(spelled.__getitem__, ids))
        its_name = self.splitter.tokenizer().id_to_token  # normalized, if it is found so
        added = {token: its_name(its) or "" for its, token in self._added_by_its_id().items()}
        names = {token: self.name_in_file(int(token)) for token in spelled.keys() - added} | added
        in_order = [names[token] for token in ids]
        with as_input_error("decoder"):
            return (self.decoder.decode(in_order) if self.decoder else " ".join(in_order)).encode()
