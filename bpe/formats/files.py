"""A tokenizer's file, however it is handed over."""

import json
from pathlib import Path

from bpe.errors import InputError
from bpe.text.reading import utf8

Source = str | bytes | Path

# Gemma 3's tokenizer.json, with 262,000 tokens, has 33 MB.
LARGEST_FILE = 40_000_000


def contents(source: Source) -> bytes:
    """Return a file's bytes as plain UTF-8, even if an editor or a shell saved it as UTF-16."""
    if isinstance(source, Path):
        try:
            source = source.read_bytes()
        except OSError as error:
            raise InputError(f"{error.filename} cannot be read: {error.strerror}.") from None
    if isinstance(source, bytes | bytearray):
        try:
            source = source.decode(json.detect_encoding(source))
        except UnicodeError:
            raise InputError(
                "This file is not text. If it is a SentencePiece tokenizer.model, "
                "open the tokenizer.json that is published beside it."
            ) from None
    if not isinstance(source, str):
        advice = " Pass it through json.dumps." if isinstance(source, dict) else ""
        raise InputError(
            f"A tokenizer is read from text, bytes or a Path, not {type(source).__name__}.{advice}"
        )
    if source.endswith((".json", ".tiktoken", ".model", ".txt")) and "\n" not in source:
        raise InputError(f"This is a file's name, not its text. Pass Path({source!r:.80}).")
    return utf8(source.removeprefix("\ufeff"))
