"""Files for other libraries. An export gives exactly our ids, or it is refused."""

import json
import re
from os import PathLike
from pathlib import Path

import msgspec

from bpe.errors import InputError
from bpe.formats.huggingface.reader import AddedToken
from bpe.formats.huggingface.writer import document_of
from bpe.formats.ranks import write_ranks
from bpe.settings import Settings
from bpe.tokenizer import Tokenizer, TrainedTokenizer

# For each setting that neither library could reproduce: why, and what to do.
_OBSTACLES = {
    "base": "an unseen character is id -1 here, and neither library has that id. Use bytes",
    "end_of_word": "neither library would read our end-of-word marker as we do. Remove it",
    "lowercase": "tiktoken does not lowercase, and Hugging Face differs on a final Σ. Turn it off",
    "strip_punctuation": "tiktoken keeps punctuation, and Hugging Face has its own list. Keep it",
}
# Each family of models has its own brackets and spaces, as in <|endoftext|> and [EOS].
_END_TOKENS = (r"\W+end.?of.?(text|sentence)\W+", "</s>", r"\W+eos(_token)?\W+", r"\[SEP\]")
_PAD_TOKENS = (r"\W+pad\W+", r"\W+padding\W+")


def _check_settings(tokenizer: Tokenizer) -> None:
    """Refuse a tokenizer of ours whose settings cannot be exported."""
    for name, reason in _OBSTACLES.items():
        is_changed = getattr(tokenizer.settings, name) != getattr(Settings(), name)
        # WordPiece and Unigram have a real id for an unseen character.
        if is_changed and (name != "base" or tokenizer.model.applies_merges):
            raise InputError(f"This tokenizer cannot be exported exactly: {reason}.")


def to_tiktoken(tokenizer: Tokenizer) -> str:
    """Write a rank file.

    Special tokens are not in a rank file: tiktoken takes them as an argument.
    """
    if not tokenizer.pattern or not tokenizer.model.applies_merges:
        raise InputError(
            "A rank file holds only byte-level BPE that is split by one pattern. "
            "Use to_huggingface for this tokenizer."
        )
    _check_settings(tokenizer)
    model = tokenizer.model
    if not model.is_cut_short:
        return write_ranks(model.vocabulary)
    made = set(model.made)  # it has only its first merges, and in a rank file a token is a rule
    return write_ranks([s * (len(s) == 1 or t in made) for t, s in enumerate(model.vocabulary)])


def checked_document(tokenizer: TrainedTokenizer) -> dict[str, object]:
    _check_settings(tokenizer)
    return document_of(tokenizer)


def to_huggingface(tokenizer: Tokenizer) -> str:
    """Write a tokenizer.json, in ASCII so that it survives any encoding that it is saved in."""
    return json.dumps(tokenizer.document())


def huggingface_file(tokenizer: Tokenizer) -> bytes:
    """Write a tokenizer.json as UTF-8, which takes far less time and memory."""
    return msgspec.json.encode(tokenizer.document())


def end_and_pad_tokens(
    tokenizer: Tokenizer, end: str | None = None, pad: str | None = None
) -> tuple[str, str]:
    """Choose the end-of-text and padding tokens: those given, its own, or else <|endoftext|>."""

    def own(patterns: tuple[str, ...]) -> str | None:
        names = tokenizer.added_tokens.values()
        found = (name for each in patterns for name in names if re.fullmatch(each, name, re.I))
        return next(found, None)

    end = end or own(_END_TOKENS) or "<|endoftext|>"
    return end, pad or own(_PAD_TOKENS) or end


def pretrained_files(
    tokenizer: Tokenizer, eos_token: str | None = None, pad_token: str | None = None
) -> dict[str, str]:
    """Return the files of `save_pretrained` by their names. A token that it lacks gets a new id."""
    document, has = tokenizer.document(), set(tokenizer.added_tokens.values())
    eos_token, pad_token = end_and_pad_tokens(tokenizer, eos_token, pad_token)
    missing = [name for name in dict.fromkeys((eos_token, pad_token)) if name not in has]
    for token, name in enumerate(missing, tokenizer.vocab_size):
        if not isinstance(name, str) or name.encode() in set(tokenizer.model.vocabulary):
            raise InputError(f"{name!r:.40} must be text that is not an ordinary token.")
        document["added_tokens"].append(msgspec.to_builtins(AddedToken(token, name, special=True)))
    config = {
        "tokenizer_class": "PreTrainedTokenizerFast",
        "eos_token": eos_token,
        "pad_token": pad_token,
        "clean_up_tokenization_spaces": False,
    }
    return {"tokenizer.json": json.dumps(document), "tokenizer_config.json": json.dumps(config)}


def save_pretrained(
    tokenizer: Tokenizer, folder: str | PathLike[str], eos_token: str | None, pad_token: str | None
) -> None:
    files = pretrained_files(tokenizer, eos_token, pad_token)
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        Path(folder, name).write_text(text, encoding="ascii")
