"""The folder that transformers opens: a `tokenizer.json`, and the configuration beside it.

The configuration names the end token, the chat template and the maximum length. A model from the
hub takes its own along unchanged. Only a tokenizer that has none gets one from us.
"""

import json
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import msgspec

from bpe.errors import InputError
from bpe.formats.hub import CONFIGURATION_FILES, Repository
from bpe.formats.huggingface.reader import AddedToken
from bpe.formats.huggingface.tokenizer import PublishedTokenizer
from bpe.formats.huggingface.writer import document_for
from bpe.formats.opening import load
from bpe.tokenizer import Tokenizer

CONFIG, TOKEN_MAP = "tokenizer_config.json", "special_tokens_map.json"

# Each family of models has its own brackets and spaces, as in <|endoftext|> and [EOS].
_END_TOKENS = (r"\W+end.?of.?(text|sentence)\W+", "</s>", r"\W+eos(_token)?\W+", r"\[SEP\]")
_PAD_TOKENS = (r"\W+pad\W+", r"\W+padding\W+")


def save_pretrained(tokenizer: Tokenizer, folder: Path, chosen: Mapping[str, str]) -> None:
    paths = (folder / name for name in CONFIGURATION_FILES)
    present = {path.name: path.read_bytes() for path in paths if path.is_file()}
    if present and not tokenizer.settings and _holds_another(folder, tokenizer, chosen):
        raise InputError(
            f"{folder} holds another tokenizer, whose settings would not fit this one. "
            "Choose another folder, or start from its tokenizer.json with bpe.load."
        )
    files = pretrained_files(tokenizer, chosen, present)
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        if data != present.get(name):
            # In Hugging Face's cache a file is a link, to data that other models may share.
            (folder / name).unlink(missing_ok=True)
            (folder / name).write_bytes(data)


def _holds_another(folder: Path, tokenizer: Tokenizer, chosen: Mapping[str, str]) -> bool:
    """Tell by the first tokens, which extensions share, and by added tokens that would be lost."""
    if not (path := folder / "tokenizer.json").exists():
        return False
    theirs = load(path)
    kept = {*tokenizer.added_tokens.values(), *chosen.values(), *guess_tokens(tokenizer).values()}
    pairs = zip(theirs.model.vocabulary[:1000], tokenizer.model.vocabulary, strict=False)
    return any(old != new for old, new in pairs) or not kept.issuperset(
        theirs.added_tokens.values()
    )


def pretrained_files(
    tokenizer: Tokenizer, chosen: Mapping[str, str] = {}, present: Mapping[str, bytes] = {}
) -> dict[str, bytes]:
    """Return the folder's files by their names.

    The `chosen` tokens, such as eos_token, overrule the files that are `present` in the folder,
    and those overrule the model's own.
    """
    repository = repository_of(tokenizer)
    original = repository.configuration() if repository else {}
    own = settings_in(present, CONFIG)
    if "chat_template" in own:  # transformers would prefer the model's file to it
        original.pop("chat_template.jinja", None)
    files = _without_tokens(original, own) | dict(present)
    config = settings_in(original, CONFIG) | own
    # Any other class would replace our split with its own, and so give other ids.
    if tokenizer.settings or not (original or config):
        config["tokenizer_class"] = "PreTrainedTokenizerFast"
        config.setdefault("clean_up_tokenization_spaces", False)
        named = config | settings_in(files, TOKEN_MAP) | dict(chosen)
        guessed = guess_tokens(tokenizer, token_name(named.get("eos_token")))
        chosen = {key: name for key, name in guessed.items() if key not in named} | dict(chosen)
    files[CONFIG] = _written(config | dict(chosen))
    files = _without_tokens(files, chosen)
    return files | {"tokenizer.json": _with_tokens(tokenizer, list(chosen.values()))}


def _without_tokens(files: dict[str, bytes], keys: Collection[str]) -> dict[str, bytes]:
    """Take special tokens out of the older file that names them, so that it cannot overrule."""
    tokens = settings_in(files, TOKEN_MAP)
    kept = {key: token for key, token in tokens.items() if key not in keys}
    return files if kept == tokens else files | {TOKEN_MAP: _written(kept)}


def repository_of(tokenizer: Tokenizer) -> Repository | None:
    return tokenizer.repository if isinstance(tokenizer, PublishedTokenizer) else None


def guess_tokens(tokenizer: Tokenizer, end: str | None = None) -> dict[str, str]:
    """Find the end and padding tokens by their names, or else take <|endoftext|> for both."""

    def own(patterns: tuple[str, ...]) -> str | None:
        names = tokenizer.added_tokens.values()
        found = (name for each in patterns for name in names if re.fullmatch(each, name, re.I))
        return next(found, None)

    end = end or own(_END_TOKENS) or "<|endoftext|>"
    return {"eos_token": end, "pad_token": own(_PAD_TOKENS) or end}


def settings_in(files: Mapping[str, bytes], name: str) -> dict[str, object]:
    """Return what one of these JSON files holds, which is nothing if it is not among them."""
    try:
        return dict(json.loads(files.get(name, b"{}")))
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(f"The model's {name} cannot be read ({error!s:.80}).") from None


def token_name(written: Any) -> str | None:
    """Return the text of a special token, which a configuration may write with its options."""
    name: str | None = written.get("content") if isinstance(written, dict) else written
    return name


def _written(settings: dict[str, object]) -> bytes:
    return json.dumps(settings, indent=2).encode()


def _with_tokens(tokenizer: Tokenizer, names: list[str]) -> bytes:
    """Write the tokenizer.json. Each of these special tokens that it lacks gets a new id."""
    document, has = document_for(tokenizer), set(tokenizer.added_tokens.values())
    missing = [name for name in dict.fromkeys(names) if name not in has]
    for token, name in enumerate(missing, tokenizer.vocab_size):
        if not isinstance(name, str) or name.encode() in tokenizer.model.vocabulary:
            raise InputError(f"{name!r:.40} must be text that is not an ordinary token.")
        document["added_tokens"].append(AddedToken(token, name, special=True))
    return msgspec.json.encode(document)
