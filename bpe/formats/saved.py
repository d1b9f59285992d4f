"""Our saved form of a tokenizer. docs/formats.md describes it."""

import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

import msgspec

from bpe.errors import InputError
from bpe.formats import saved_models
from bpe.formats.byte_level import GPT2_BYTE_ORDER
from bpe.formats.saved_models import require
from bpe.merging.tokenizer import BPETokenizer
from bpe.settings import Settings
from bpe.text.alphabet import Alphabet
from bpe.tokenizer import Tokenizer
from bpe.trained_tokenizer import TrainedTokenizer
from bpe.unigram.model import Unigram
from bpe.wordpiece.model import WordPiece

FORMAT = "bpe-explorer"

# A version's list never changes: a new setting needs a new version.
_FIRST = ("base", "split", "end_of_word", "lowercase", "strip_punctuation", "ties", "min_count")
SETTINGS_OF_VERSION = {
    1: (*_FIRST, "max_merges"),
    2: (*_FIRST, "max_merges", "pattern", "special_tokens", "joined_marker"),
}
NEWEST = max(SETTINGS_OF_VERSION)


def to_json(tokenizer: Tokenizer) -> str:
    """Save a tokenizer that was trained here, in the newest version."""
    tokenizer = _as_if_trained(tokenizer) if tokenizer.model.applies_merges else tokenizer
    model = tokenizer.model
    if isinstance(tokenizer, BPETokenizer) and tokenizer.alphabet.units != GPT2_BYTE_ORDER:
        algorithm, content = "bpe", saved_models.write_bpe(tokenizer)
    elif isinstance(tokenizer, TrainedTokenizer) and isinstance(model, WordPiece):
        algorithm, content = "wordpiece", saved_models.write_wordpiece(model)
    elif isinstance(tokenizer, TrainedTokenizer) and isinstance(model, Unigram):
        algorithm, content = "unigram", saved_models.write_unigram(model)
    else:
        raise InputError(
            "A published tokenizer such as GPT-2 has ids of its own and no counts, so our format "
            "cannot hold it. Open it again, or keep its to_huggingface(), which bpe.load reads."
        )
    head = {"version": NEWEST, "algorithm": algorithm, "settings": asdict(tokenizer.settings)}
    # ASCII only, so that no editor's choice of encoding can change it.
    return json.dumps({"format": FORMAT} | head | content) + "\n"


def _as_if_trained(tokenizer: Tokenizer) -> Tokenizer:
    """Give any BPE on an alphabet of ours, such as an extension, the form that training gives."""
    alphabet, settings, merges = tokenizer.bpe.alphabet, tokenizer.settings, tokenizer.merges
    if not settings or not isinstance(alphabet, Alphabet):
        return tokenizer
    after_merges = range(len(alphabet) + len(merges), tokenizer.vocab_size)
    if sorted(tokenizer.added_tokens) != list(after_merges):
        raise InputError(
            "Our format puts special tokens last, right after the merges, and extending has left "
            "them elsewhere. Keep this tokenizer's to_huggingface(), which bpe.load reads."
        )
    settings = replace(settings, max_merges=max(settings.max_merges, len(merges)))
    return BPETokenizer(settings, alphabet, merges)


def merges_in(keys: Mapping[str, msgspec.Raw]) -> int:
    """Count a saved file's merges without reading them. Each merge is a list."""
    return bytes(keys.get("merges", b"[")).count(b"[") - 1


def read(data: bytes, max_spelled: int | None = None) -> TrainedTokenizer:
    """Return the tokenizer that `to_json` saved."""
    try:
        saved = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This file is not JSON ({error!s:.80}). Save it again.") from None
    version = saved.get("version")
    require(type(version) is int and version >= 1, "it has no format version")
    if version > NEWEST:
        raise InputError(
            f"This file has format version {version}, newer than the {NEWEST} that this "
            "release reads. Update BPE Explorer to open it."
        )
    settings = _settings(saved.get("settings"), version)
    algorithm = saved.get("algorithm") if version > 1 else "bpe"
    if algorithm == "bpe":
        return saved_models.read_bpe(saved, settings, max_spelled)
    require(algorithm in ("wordpiece", "unigram"), "it names no algorithm that we know")
    require(not settings.end_of_word, "only BPE has an end-of-word marker")
    read_model = (
        saved_models.read_wordpiece if algorithm == "wordpiece" else saved_models.read_unigram
    )
    return TrainedTokenizer(read_model(saved, settings), settings)


def _settings(saved: Any, version: int) -> Settings:
    require(isinstance(saved, dict), "it has no settings")
    odd = sorted(saved.keys() ^ SETTINGS_OF_VERSION[version])
    require(not odd, f"settings are missing or unknown ({', '.join(odd)!a:.80})")
    return Settings(**saved)
