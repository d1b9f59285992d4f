"""Production tokenizers, from a fixed list."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from bpe.alphabet import Alphabet
from bpe.errors import unknown_id
from bpe.formats import hub
from bpe.formats.byte_level import GPT2_BYTE_ORDER, from_visible, to_visible
from bpe.settings import Settings
from bpe.text import utf8
from bpe.tokenizer import BPETokenizer, Merge


class Model(NamedTuple):
    repository: str
    algorithm: str
    unknown_token: str | None  # None for byte-level models, which need none


MODELS = {
    "GPT-2": Model("openai-community/gpt2", "BPE", None),
    "SmolLM2": Model("HuggingFaceTB/SmolLM2-135M-Instruct", "BPE", None),
    "mBERT": Model("google-bert/bert-base-multilingual-cased", "WordPiece", "[UNK]"),
    "T5": Model("google-t5/t5-small", "Unigram", "<unk>"),
}


@cache
def gpt2() -> BPETokenizer:
    """GPT-2's published merges as a tokenizer of ours, with GPT-2's ids and no special token."""
    published = hub.download(MODELS["GPT-2"].repository, "merges.txt")
    _header, *lines = published.read_text(encoding="utf-8").splitlines()
    alphabet = Alphabet(GPT2_BYTE_ORDER)
    ids = {to_visible(spelling): token for token, spelling in enumerate(alphabet.spellings)}
    merges = []
    for token, line in enumerate(lines, start=len(alphabet)):
        left, right = line.split(" ")
        merges.append(Merge(ids[left], ids[right], token, count=None))
        ids[left + right] = token
    return BPETokenizer(Settings(split="gpt2", max_merges=len(merges)), alphabet, merges)


class ProductionTokenizer:
    """A model's own tokenizer, run by `tokenizers`. Special tokens in a text are plain text."""

    def __init__(self, model: Model) -> None:
        from tokenizers import Tokenizer

        path = hub.download(model.repository, "tokenizer.json")
        self._compiled = Tokenizer.from_file(str(path))
        self._compiled.no_truncation()
        self._compiled.encode_special_tokens = True
        self.vocab_size: int = self._compiled.get_vocab_size()
        self.unknown_id: int | None = (
            self._compiled.token_to_id(model.unknown_token) if model.unknown_token else None
        )

    def encode(self, text: str) -> list[int]:
        utf8(text)
        return self._compiled.encode(text, add_special_tokens=False).ids

    def decode(self, ids: Iterable[int]) -> str:
        return self._compiled.decode(list(ids), skip_special_tokens=False)

    def token_bytes(self, id: int) -> bytes:
        name = self._compiled.id_to_token(id) if id >= 0 else None
        if name is None:
            raise unknown_id(id, f"0 to {self.vocab_size - 1}")
        return from_visible(name) if self.unknown_id is None else name.encode()
