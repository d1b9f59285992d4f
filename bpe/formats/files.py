"""A tokenizer's file, however it is handed over."""

import io
import json
import re
import zipfile
import zlib
from pathlib import Path

from bpe.errors import InputError
from bpe.text.reading import utf8

Source = str | bytes | Path

# Gemma 3's tokenizer.json, with 262,000 tokens, has 33 MB.
LARGEST_FILE = 40_000_000

WHAT_OPENS = "Open a saved tokenizer, or a model's tokenizer.json."
# How the files of other programs begin.
_FOREIGN = {
    rb"GGUF": "a GGUF file, llama.cpp's format for a whole model",
    rb"(?s)\n.\n.{2,60}\x15": "a SentencePiece model",
    rb"<unk>\t0": "a SentencePiece .vocab file, which only lists the tokens",
    rb"minbpe v": "a minbpe .model file",
    rb"\[\\u0000\] 0": "a minbpe .vocab file, which only lists the tokens",
    rb"version https://git-lfs": "a Git LFS pointer, not the file that it points to",
    rb"(?i)\s*<(?:!doctype|html)": "a web page, not the file that it shows",
}


def contents(source: Source) -> bytes:
    """Return a file's bytes as plain UTF-8, even if it was saved as UTF-16 or in a ZIP file."""
    if isinstance(source, Path):
        try:
            source = source.read_bytes()
        except OSError as error:
            raise InputError(f"{error.filename} cannot be read: {error.strerror}.") from None
    if isinstance(source, bytes | bytearray):
        data = _unzipped(source) if source.startswith(b"PK\x03\x04") else source
        try:
            source = data.decode(json.detect_encoding(data))
        except UnicodeError:
            _refuse_foreign(data)
            raise InputError(f"This file is not text. {WHAT_OPENS}") from None
    if not isinstance(source, str):
        advice = " Pass it through json.dumps." if isinstance(source, dict) else ""
        raise InputError(
            f"A tokenizer is read from text, bytes or a Path, not {type(source).__name__}.{advice}"
        )
    if source.endswith((".json", ".tiktoken", ".model", ".txt")) and "\n" not in source:
        raise InputError(f"This is a file's name, not its text. Pass Path({source!r:.80}).")
    data = utf8(source.removeprefix("\ufeff"))
    _refuse_foreign(data)
    return data


def _refuse_foreign(data: bytes) -> None:
    for beginning, what in _FOREIGN.items():
        if re.match(beginning, data):
            raise InputError(f"This is {what}. {WHAT_OPENS}")


def _unzipped(packed: bytes) -> bytes:
    """Return the tokenizer.json in a ZIP file, such as the one that is saved for transformers."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(packed))
        found = [
            each for each in archive.infolist() if Path(each.filename).name == "tokenizer.json"
        ]
        # Only these two methods stop unpacking at the size that is asked for.
        if len(found) == 1 and found[0].compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            data = archive.open(found[0]).read(LARGEST_FILE + 1)
        else:
            data = b""
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise InputError("This ZIP file is damaged, or needs a password.") from None
    if not 0 < len(data) <= LARGEST_FILE:
        raise InputError(
            "This ZIP file does not hold exactly one tokenizer.json, packed in the usual way and "
            f"of at most {LARGEST_FILE // 10**6} MB. {WHAT_OPENS}"
        )
    return data
