"""Tokenizers measured side by side."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from bpe.baselines import AnyTokenizer, ByteTokenizer, CharacterTokenizer, WordTokenizer
from bpe.errors import InputError
from bpe.settings import Settings
from bpe.text.split import Texts, documents_of
from bpe.training import train

if TYPE_CHECKING:
    import pandas as pd


class Measurement(NamedTuple):
    tokenizer: str
    tokens: int
    vocab_size: int
    distinct_tokens: int
    compression_ratio: float
    unknown: int
    round_trip: bool


def compare(
    corpus: Texts,
    settings: Settings | str | None = None,
    text: Texts | None = None,
    *,
    tokenizers: Mapping[str, AnyTokenizer] | None = None,
) -> "pd.DataFrame":
    """Train on `corpus` and measure on `text` (the corpus when None). Settings affect only BPE.

    Each of `tokenizers` adds a row, under its name.
    """
    import pandas as pd

    if not isinstance(tokenizers, Mapping | None):
        raise InputError('tokenizers needs a name for each, as in {"GPT-2": bpe.gpt2()}.')
    documents = _listed(corpus)
    rows: list[tuple[str, AnyTokenizer]] = [
        ("character", CharacterTokenizer()),
        ("byte", ByteTokenizer()),
        ("word", WordTokenizer(" ".join(documents))),
        ("bpe", train(documents, settings)),
        *(tokenizers or {}).items(),
    ]
    measured = documents if text is None else _listed(text)
    return pd.DataFrame([measure(name, each, *measured) for name, each in rows])


def _listed(corpus: Texts) -> list[str]:
    return [document for document, repeats in documents_of(corpus) for _ in range(repeats)]


def measure(name: str, tokenizer: AnyTokenizer, *texts: str) -> Measurement:
    return measure_ids(name, tokenizer, [(text, tokenizer.encode(text)) for text in texts])


def measure_ids(
    name: str, tokenizer: AnyTokenizer, encoded: list[tuple[str, Sequence[int]]]
) -> Measurement:
    """Measure texts that are already encoded, each with its ids."""
    used = set(chain.from_iterable(ids for _, ids in encoded))
    tokens, unknown_id = sum(len(ids) for _, ids in encoded), tokenizer.unknown_id
    text_bytes = sum(len(text.encode()) for text, _ in encoded)
    return Measurement(
        tokenizer=name,
        tokens=tokens,
        vocab_size=tokenizer.vocab_size,
        distinct_tokens=len(used),
        compression_ratio=compression_ratio(text_bytes, tokens),
        unknown=sum(ids.count(unknown_id) for _, ids in encoded) if unknown_id in used else 0,
        round_trip=all(tokenizer.decode(ids) == text for text, ids in encoded),
    )


def compression_ratio(text_bytes: int, tokens: int) -> float:
    """Return the bytes of text that one token stands for, on average."""
    return text_bytes / tokens if tokens else math.nan
