"""Telling which kind of file a tokenizer came in, or why it is none."""

import re

import msgspec

from bpe.errors import InputError
from bpe.formats import saved
from bpe.formats.files import WHAT_OPENS, Source, contents
from bpe.formats.huggingface.reader import read_tokenizer_json
from bpe.tokenizer import Tokenizer

# A rank file begins with a single byte, or else it takes three lines to tell it from merges.
_RANKS = re.compile(rb"\S\S==[ \t]+[0-9]|(?:[A-Za-z0-9+/]{2,}={0,2}[ \t]+[0-9]+\s+){3}")
_MERGES = re.compile(rb"#version|(?:\S+ \S+(?: [0-9]+)?\r?\n){2}")
_TO_CONVERT = (
    "If it belongs to a model like {model}, this makes a tokenizer.json in the folder that holds "
    "{files}: transformers.{reader}.from_pretrained(folder).save_pretrained(folder)"
)
_LIKE_GPT2 = _TO_CONVERT.format(
    model="GPT-2", files="vocab.json and merges.txt", reader="GPT2Tokenizer"
)
_LIKE_BERT = _TO_CONVERT.format(model="uncased BERT", files="vocab.txt", reader="BertTokenizer")


def is_rank_file(data: bytes) -> bool:
    return bool(_RANKS.match(data))


def load(source: Source) -> Tokenizer:
    """Open our saved form or a `tokenizer.json`."""
    return load_within(source)


def load_within(
    source: Source, max_merges: int | None = None, max_spelled: int | None = None
) -> Tokenizer:
    """Open a file as `load` does, within limits.

    A saved one is refused before the work if it has more merges than `max_merges`, or if its
    tokens would spell more than `max_spelled` bytes.
    """
    data = contents(source)
    try:
        whole = bytes(msgspec.json.decode(data, type=msgspec.Raw))
        keys = msgspec.json.decode(data, type=dict[str, msgspec.Raw]) if whole[:1] == b"{" else {}
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(_why_not_json(data, error)) from None
    if bytes(keys.get("format", b"")) == msgspec.json.encode(saved.FORMAT):
        merges = bytes(keys.get("merges", b"[")).count(b"[") - 1  # each is a list, as yet unread
        if max_merges is not None and merges > max_merges:
            raise InputError(f"It has {merges:,} merges, and the limit is {max_merges:,}.")
        return saved.read(data, max_spelled)
    if bytes(keys.get("model", b"")).startswith(b"{"):
        return read_tokenizer_json(data)
    what = "This JSON was not saved by BPE Explorer, and is no tokenizer.json"
    if keys.keys() & {"tokenizer_class", "model_max_length", "model_type", "unk_token"}:
        what = "This is a model's configuration, which has no vocabulary"
    elif keys and all(bytes(value).isdigit() for value in keys.values()):
        raise InputError(f"This is a vocab.json, which has no merges. {_LIKE_GPT2}")
    elif {"config", "vocab"} <= keys.keys():
        what = "This is a tekken.json, Mistral's own format"
    raise InputError(f"{what}. {WHAT_OPENS}")


def _why_not_json(data: bytes, error: Exception) -> str:
    if not data.strip():
        return "This file is empty, or was cut off at its start."
    if data.startswith(b"[PAD]"):
        return f"This is a vocab.txt, which does not say how text is split. {_LIKE_BERT}"
    if data.lstrip().startswith((b"{", b"[")):
        return f"This file is cut off, or is not JSON ({error}). Save the tokenizer again."
    if is_rank_file(data):
        return "This is a tiktoken rank file. Open it with bpe.from_tiktoken."
    if _MERGES.match(data):
        return f"This is a list of merges, as in merges.txt, which has no ids. {_LIKE_GPT2}"
    return f"This file is not JSON. {WHAT_OPENS}"
