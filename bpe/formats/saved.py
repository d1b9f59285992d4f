"""Our saved form of a tokenizer. docs/formats.md describes it."""

import json
from dataclasses import asdict, replace
from typing import Any

from bpe.errors import InputError
from bpe.formats import saved_models
from bpe.formats.saved_models import require
from bpe.settings import Settings
from bpe.tokenizer import Tokenizer
from bpe.trained_tokenizer import TrainedTokenizer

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
    settings, model = tokenizer.settings, tokenizer.model
    content = saved_models.write(model)
    if not settings or not content:
        raise InputError(
            "A published tokenizer such as GPT-2 has ids of its own and no counts, so our format "
            "cannot hold it. Open it again, or keep its to_huggingface(), which bpe.load reads."
        )
    if sorted(tokenizer.added_tokens) != list(range(len(model.vocabulary), tokenizer.vocab_size)):
        raise InputError(
            "Our format puts special tokens last, right after the merges, and extending has left "
            "them elsewhere. Keep this tokenizer's to_huggingface(), which bpe.load reads."
        )
    # An extension has more merges than its settings asked for.
    settings = replace(settings, max_merges=max(settings.max_merges, len(model.merges)))
    head = {"version": NEWEST, "algorithm": model.algorithm.lower(), "settings": asdict(settings)}
    # ASCII only, so that no editor's choice of encoding can change it.
    return json.dumps({"format": FORMAT} | head | content) + "\n"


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
    if algorithm == "wordpiece":
        return TrainedTokenizer(saved_models.read_wordpiece(saved, settings), settings)
    return TrainedTokenizer(saved_models.read_unigram(saved, settings), settings)


def _settings(saved: Any, version: int) -> Settings:
    require(isinstance(saved, dict), "it has no settings")
    odd = sorted(saved.keys() ^ SETTINGS_OF_VERSION[version])
    require(not odd, f"settings are missing or unknown ({', '.join(odd)!a:.80})")
    return Settings(**saved)
