"""Tokenizers measured side by side."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from bpe.baselines import AnyTokenizer, ByteTokenizer, CharacterTokenizer, WordTokenizer
from bpe.errors import InputError
from bpe.merging.trainer import train
from bpe.settings import Settings
from bpe.text.reading import utf8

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
    corpus: str,
    settings: Settings | None = None,
    text: str | None = None,
    *,
    tokenizers: Mapping[str, AnyTokenizer] | None = None,
) -> "pd.DataFrame":
    """Train on `corpus` and measure on `text` (the corpus when None). Settings affect only BPE.

    Each of `tokenizers` adds a row, under its name.
    """
    import pandas as pd

    if not isinstance(tokenizers, Mapping | None):
        raise InputError('tokenizers needs a name for each, as in {"GPT-2": bpe.gpt2()}.')
    rows = [*the_four(corpus, train(corpus, settings)).items(), *(tokenizers or {}).items()]
    measured = corpus if text is None else text
    return pd.DataFrame([measure(name, each, measured) for name, each in rows])


def the_four(corpus: str, trained: AnyTokenizer) -> dict[str, AnyTokenizer]:
    return {
        "character": CharacterTokenizer(),
        "byte": ByteTokenizer(),
        "word": WordTokenizer(corpus),
        "bpe": trained,
    }


def measure(name: str, tokenizer: AnyTokenizer, text: str) -> Measurement:
    return measure_ids(name, tokenizer, text, tokenizer.encode(text))


def measure_ids(name: str, tokenizer: AnyTokenizer, text: str, ids: list[int]) -> Measurement:
    """Measure a text that is already encoded as `ids`."""
    unknown = 0 if tokenizer.unknown_id is None else ids.count(tokenizer.unknown_id)
    return Measurement(
        tokenizer=name,
        tokens=len(ids),
        vocab_size=tokenizer.vocab_size,
        distinct_tokens=len(set(ids)),
        compression_ratio=compression_ratio(len(utf8(text)), len(ids)),
        unknown=unknown,
        round_trip=tokenizer.decode(ids) == text,
    )


def compression_ratio(text_bytes: int, tokens: int) -> float:
    """Bytes of the text as given, for each token."""
    return text_bytes / tokens if tokens else math.nan
