"""The one type of every tokenizer: special tokens -> normalize -> split -> model -> ids.

`encode` cuts a text into words, and has the model encode each distinct word once. BPE has several
encoders for that, and `bpe.merging.model` says which is used when.

The methods that save or show a tokenizer import what they need when they are called, because
that code builds on this module.
"""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from copy import copy
from os import PathLike
from pathlib import Path

from bpe.baselines import AnyTokenizer
from bpe.distinct_words import encode_each_once
from bpe.errors import InputError, check_number, unknown_id
from bpe.merging.model import BPE
from bpe.model import Merge, Model
from bpe.text.alphabet import UNKNOWN, UNKNOWN_SPELLING
from bpe.text.split import PATTERNS

Span = tuple[int, int]  # where some characters start and end


class Shown:
    """What a notebook draws."""

    def __init__(self, html: str) -> None:
        self._html = html

    def _repr_html_(self) -> str:
        return self._html


class Tokenizer(AnyTokenizer):
    """Turns text into ids and back. Every trained or opened tokenizer is one."""

    unit = "subword"
    model: Model
    is_byte_level: bool  # whether its model starts from bytes, and not from characters
    # What a language model's own tokenizer puts before and after a text. `encode` never does.
    template: tuple[Sequence[int], Sequence[int]] = ((), ())

    def __repr__(self) -> str:
        return f"<{self.model.algorithm} tokenizer: {self.vocab_size} tokens>"

    def encode(self, text: str, special_tokens: bool = False) -> list[int]:
        """Return the ids of a text: cut it into words, and have the model encode each of them.

        With `special_tokens`, one that is typed in the text becomes that token. None is added.
        """
        words = self.each_word(text, special_tokens)
        return encode_each_once(words, self.encode_words)

    def decode(self, ids: Iterable[int]) -> str:
        """Return the text of `ids`, with U+FFFD for any part of a character."""
        if isinstance(ids, str) or not isinstance(ids, Iterable):
            raise InputError(f"decode takes a list of ids, and not {type(ids).__name__}.")
        return self.decode_bytes(ids).decode(errors="replace")

    @abstractmethod
    def normalize(self, text: str) -> str: ...

    @abstractmethod
    def each_word(self, text: str, special_tokens: bool = False) -> Iterable[str | int]:
        """Prepare a text for the model: its words, and ids for its added tokens."""

    @abstractmethod
    def origins(self, text: str, special_tokens: bool = False) -> Iterable[Span]:
        """Find where in the text each character of `words`, and each added token, came from."""

    @abstractmethod
    def decode_bytes(self, ids: Iterable[int]) -> bytes: ...

    def words(self, text: str, special_tokens: bool = False) -> list[str | int]:
        return list(self.each_word(text, special_tokens))

    def encode_words(self, words: list[str]) -> Iterable[list[int]]:
        return self.model.encode_words(words)

    def word_bytes(self, word: str) -> bytes:
        return word.encode()

    @property
    def vocab_size(self) -> int:
        return max(len(self.model.vocabulary), max(self.added_tokens, default=-1) + 1)

    @property
    def merges(self) -> Sequence[Merge]:
        """The merges by rank. Unigram has none, and neither has a published WordPiece."""
        return self.model.merges

    @property
    def bpe(self) -> BPE:
        """The model, for work that only BPE can do. `model.applies_merges` tells if it is one."""
        if not isinstance(self.model, BPE):
            raise InputError(f"This needs a BPE tokenizer, and not {self.model.algorithm}.")
        return self.model

    @property
    def is_published(self) -> bool:
        """Whether it was trained elsewhere."""
        return True

    @property
    def log_probs(self) -> Sequence[float]:
        """The log probability of each id, for Unigram."""
        if not self.model.log_probs:
            raise AttributeError("Only a Unigram tokenizer has log_probs.")
        return self.model.log_probs

    @property
    def pattern(self) -> str:
        """The regular expression that splits text into words. A `tokenizer.json` has none."""
        return (self.settings.pattern or PATTERNS[self.settings.split]) if self.settings else ""

    def can_spell(self, character: str) -> bool:
        return self.unknown_id not in self.model.encode_word(character)

    def token_bytes(self, id: int) -> bytes:
        """Return a token's UTF-8 bytes, with any marker spelled as typed."""
        if id == self.unknown_id == UNKNOWN:
            return UNKNOWN_SPELLING
        if id in self.added_tokens:
            return self.added_tokens[id].encode()
        if id not in range(len(self.model.vocabulary)):
            raise unknown_id(id)
        return self.model.vocabulary[int(id)]

    def name_in_file(self, id: int) -> str | None:
        """Return how a `tokenizer.json` writes one of its model's tokens, such as Ġthe."""
        return None

    def first(self, merges: int) -> "Tokenizer":
        """Return this tokenizer with only its first merges."""
        check_number("The number of merges", merges)
        return self if merges >= len(self.merges) else self.with_model(self.bpe.first(merges))

    def with_model(self, model: Model) -> "Tokenizer":
        """Return a tokenizer that prepares a text as this one does, for another model."""
        other = copy(self)
        other.model = model
        return other

    def tokens(self, text: str, special_tokens: bool = False) -> list[str]:
        """Return the tokens of a text, written as in the app."""
        from bpe.notation import Notation

        ids, notation = self.encode(text, special_tokens), Notation(self)
        labels = {token: notation.label(token) for token in set(ids)}
        return [labels[token] for token in ids]

    def show(self, text: str) -> Shown:
        """Draw the stepper for this text in a notebook. It needs no server."""
        from bpe_explorer.encode.notebook import notebook_html

        return Shown(notebook_html(self, text))

    def to_json(self) -> str:
        """Return our saved form, which `bpe.load` reads."""
        from bpe.formats.saved import to_json

        return to_json(self)

    def to_huggingface(self) -> str:
        """Return a `tokenizer.json` for the `tokenizers` library."""
        from bpe.formats.huggingface.writer import to_huggingface

        return to_huggingface(self)

    def to_tiktoken(self) -> str:
        """Return a rank file for tiktoken, to be used with `pattern`."""
        from bpe.formats.ranks import to_tiktoken

        return to_tiktoken(self)

    def save_pretrained(
        self,
        folder: str | PathLike[str],
        eos_token: str | None = None,
        pad_token: str | None = None,
    ) -> None:
        """Write the files that `AutoTokenizer.from_pretrained(folder)` opens."""
        from bpe.formats.transformers_folder import save_pretrained

        chosen = {"eos_token": eos_token, "pad_token": pad_token}
        save_pretrained(self, Path(folder), {key: name for key, name in chosen.items() if name})
