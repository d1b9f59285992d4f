"""Telling which kind of file a tokenizer came in, or why it is none."""

import re

import msgspec

from bpe.errors import InputError
from bpe.formats import saved
from bpe.formats.files import Source, contents
from bpe.formats.huggingface.reader import read_tokenizer_json
from bpe.tokenizer import Tokenizer

_RANKS = re.compile(rb"(?:[A-Za-z0-9+/]{2,}={0,2}[ \t]+[0-9]+\s+){3}")
_MERGES = re.compile(rb"#version|(?:\S+ \S+(?: [0-9]+)?\r?\n){2}")
_TO_CONVERT = (
    "To make a tokenizer.json, put the model's files in one folder, and with the transformers "
    "library run AutoTokenizer.from_pretrained(folder).save_pretrained(folder)."
)


def is_rank_file(data: bytes) -> bool:
    return bool(_RANKS.match(data))


def load(source: Source | None = None, *, json_text: str | None = None) -> Tokenizer:
    """Open our saved form or a `tokenizer.json`. `json_text` is an older name for `source`."""
    return load_within(source if source is not None else json_text or "")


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
        if max_merges is not None and (merges := saved.merges_in(keys)) > max_merges:
            raise InputError(f"It has {merges:,} merges, and the limit is {max_merges:,}.")
        return saved.read(data, max_spelled)
    if bytes(keys.get("model", b"")).startswith(b"{"):
        return read_tokenizer_json(data)
    what = "This JSON was not saved by BPE Explorer, and is no tokenizer.json"
    if keys.keys() & {"tokenizer_class", "model_max_length", "model_type", "unk_token"}:
        what = "This is a model's configuration, which has no vocabulary"
    elif keys and all(bytes(value).isdigit() for value in keys.values()):
        raise InputError(f"This is a vocab.json, which has no merges. {_TO_CONVERT}")
    elif {"config", "vocab"} <= keys.keys():
        raise InputError(
            "This is a tekken.json, Mistral's own format. Open the tokenizer.json that is "
            f"published beside it, if there is one. {_TO_CONVERT}"
        )
    raise InputError(f"{what}. Open a saved tokenizer, or a model's tokenizer.json.")


def _why_not_json(data: bytes, error: Exception) -> str:
    if not data.strip():
        return "This file is empty, or was cut off at its start."
    if data.lstrip().startswith((b"{", b"[")) and not data.startswith(b"[PAD]"):
        return f"This file is cut off, or is not JSON ({error}). Save the tokenizer again."
    if is_rank_file(data):
        return "This is a tiktoken rank file. Open it with bpe.from_tiktoken."
    if data.startswith(b"version https://git-lfs"):
        what = "This is a Git LFS pointer, not the file that it points to"
    elif data.lstrip()[:15].lower().startswith((b"<!doctype", b"<html")):
        what = "This is a web page, not the file that it shows"
    elif _MERGES.match(data):
        return f"This is a list of merges, as in merges.txt, which has no ids. {_TO_CONVERT}"
    else:
        what = "This file is not JSON"
    return f"{what}. Open a saved tokenizer, or a model's tokenizer.json."
