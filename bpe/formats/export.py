"""Files for other libraries. An export gives exactly our ids, or it is refused."""

import base64
import io
import json
from typing import Any

from bpe.errors import InputError
from bpe.formats.byte_level import to_visible
from bpe.settings import Settings
from bpe.tokenizer import BPETokenizer

# For each setting that neither library could reproduce: why, and what to do.
_OBSTACLES = {
    "base": "an unseen character is id -1 here, and neither library has that id. Use bytes",
    "end_of_word": "neither library has an end-of-word marker that is a symbol. Remove it",
    "lowercase": "tiktoken does not lowercase, and Hugging Face differs on a final Σ. Turn it off",
    "strip_punctuation": "tiktoken keeps punctuation, and Hugging Face has its own list. Keep it",
}


def export_obstacle(settings: Settings) -> str | None:
    """Why these settings cannot be exported, or None if they can."""
    for name, reason in _OBSTACLES.items():
        if getattr(settings, name) != getattr(Settings(), name):
            return f"This tokenizer cannot be exported exactly: {reason}."
    return None


def _spellings(tokenizer: BPETokenizer) -> list[bytes]:
    if obstacle := export_obstacle(tokenizer.settings):
        raise InputError(obstacle)
    return tokenizer.spell_all()


def to_tiktoken(tokenizer: BPETokenizer) -> str:
    return "".join(
        f"{base64.b64encode(spelling).decode()} {token}\n"
        for token, spelling in enumerate(_spellings(tokenizer))
    )


def to_huggingface(tokenizer: BPETokenizer) -> str:
    """In ASCII, so that it survives whatever encoding the caller writes it in."""
    return json.dumps(_huggingface_document(tokenizer))


def huggingface_file(tokenizer: BPETokenizer) -> bytes:
    """The same as UTF-8, written piece by piece: long tokens take a fraction of the memory."""
    buffer = io.BytesIO()
    with io.TextIOWrapper(buffer, "utf-8") as file:
        json.dump(_huggingface_document(tokenizer), file, ensure_ascii=False)
        file.flush()
        return buffer.getvalue()


def _huggingface_document(tokenizer: BPETokenizer) -> dict[str, Any]:
    names = [to_visible(spelling) for spelling in _spellings(tokenizer)]
    byte_level = {
        "type": "ByteLevel",
        "add_prefix_space": False,
        "trim_offsets": False,
        "use_regex": False,
    }
    keep_matches = {
        "type": "Split",
        "pattern": {"Regex": tokenizer.pattern},
        "behavior": "Removed",
        "invert": True,
    }
    return {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": None,
        "pre_tokenizer": {"type": "Sequence", "pretokenizers": [keep_matches, byte_level]},
        "post_processor": None,
        "decoder": byte_level,
        "model": {
            "type": "BPE",
            "vocab": {name: token for token, name in enumerate(names)},
            "merges": [[names[merge.left], names[merge.right]] for merge in tokenizer.merges],
        },
    }
