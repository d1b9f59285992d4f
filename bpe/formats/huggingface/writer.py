"""Writing a `tokenizer.json`. It gives exactly our ids, or it is refused."""

import json
import string
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import msgspec
import regex

from bpe.errors import InputError
from bpe.formats.byte_level import to_visible
from bpe.formats.huggingface.reader import AddedToken
from bpe.formats.huggingface.splitter import NEVER_TYPED, Splitter, in_its_dialect
from bpe.formats.huggingface.tokenizer import PublishedTokenizer
from bpe.settings import Settings
from bpe.text.own_pattern import split_by
from bpe.tokenizer import Tokenizer
from bpe.trained_tokenizer import TrainedTokenizer
from bpe.unigram.model import Unigram
from bpe.wordpiece.model import WordPiece

Part = dict[str, object]

_BYTE_LEVEL: Part = {
    "type": "ByteLevel",
    "add_prefix_space": False,
    "trim_offsets": False,
    "use_regex": False,
}
# Holds what the two dialects of regular expressions are known to read differently.
_PROBE = (
    "It's 1234567 o'clock, I'LL go!  Größe e\u0301 İß_x² ½\n\n\tdef f(x):  \n  return [x]\r\n"
    f"Привет мир ١٢٣ विकिपीडिया สวัสดี 吾輩は猫である。 👩‍🔧\u00a0\x1c{string.printable} end \n"
)

# For each setting that neither library could reproduce: why, and what to do.
_OBSTACLES = {
    "base": "an unseen character is id -1 here, and neither library has that id. Use bytes",
    "end_of_word": "neither library would read our end-of-word marker as we do. Remove it",
    "lowercase": "tiktoken does not lowercase, and Hugging Face differs on a final Σ. Turn it off",
    "strip_punctuation": "tiktoken keeps punctuation, and Hugging Face has its own list. Keep it",
}


def document_for(tokenizer: Tokenizer) -> dict[str, Any]:
    """Return the contents of a tokenizer.json in which every id has a token.

    The library numbers added tokens by counting, and so does transformers when it adds one. After
    a hole among the ids, such as GPT-4 has, both would give out an id that is taken.
    """
    if isinstance(tokenizer, PublishedTokenizer):
        document = tokenizer.document()
    else:
        document = _document_of(cast(TrainedTokenizer, tokenizer))
    if isinstance(vocab := document["model"]["vocab"], dict):
        ids = range(tokenizer.vocab_size)
        added = {name: token for token, name in tokenizer.added_tokens.items() if name not in vocab}
        if [*sorted(vocab.values()), *added.values()] != list(ids):
            vocab |= added
            # No text gives such a token: no merge makes it, and words have their spaces respelled.
            vocab |= {f"<unused {token}>": token for token in sorted({*ids} - {*vocab.values()})}
    return document


def to_huggingface(tokenizer: Tokenizer) -> str:
    """Write a tokenizer.json, in ASCII so that it survives any encoding that it is saved in."""
    return json.dumps(document_for(tokenizer))


def huggingface_file(tokenizer: Tokenizer) -> bytes:
    """Write a tokenizer.json as UTF-8, which takes far less time and memory."""
    return msgspec.json.encode(document_for(tokenizer))


def check_exportable(tokenizer: Tokenizer) -> None:
    """Refuse a tokenizer of ours whose settings cannot be exported."""
    for name, reason in _OBSTACLES.items():
        is_changed = getattr(tokenizer.settings, name) != getattr(Settings(), name)
        # WordPiece and Unigram have a real id for an unseen character.
        if is_changed and (name != "base" or tokenizer.model.applies_merges):
            raise InputError(f"This tokenizer cannot be exported exactly: {reason}.")


def _document_of(tokenizer: TrainedTokenizer) -> Part:
    """Describe a tokenizer whose text is prepared by our own settings."""
    check_exportable(tokenizer)
    settings, model = tokenizer.settings, tokenizer.model
    if settings.pattern:
        _check_dialect(settings.pattern)
    byte_level = [_BYTE_LEVEL] if settings.base == "bytes" else []
    name_of = to_visible if byte_level else bytes.decode
    names = list(map(name_of, model.vocabulary))
    if clash := set(settings.special_tokens) & set(names):
        raise InputError(
            f"This tokenizer cannot be exported exactly: the special token {min(clash)!r:.40} is "
            "an ordinary token too, and Hugging Face would give both one id. Spell it otherwise."
        )
    normalizers: list[Part] = []
    decoders: list[Part] = []
    if isinstance(model, WordPiece):
        part, normalizers, decoders = _wordpiece(model, settings, name_of)
    elif isinstance(model, Unigram):
        scored = list(zip(names, model.log_probs, strict=True))
        part = {"type": "Unigram", "unk_id": model.unknown_id, "vocab": scored}
    else:
        vocab = {name: token for token, name in enumerate(names) if name}
        part = {
            "type": "BPE",
            "vocab": vocab,
            "merges": [[names[merge.left], names[merge.right]] for merge in model.merges],
        }
        if tokenizer.bpe.takes_whole_words:
            part["ignore_merges"] = True
    decoders += byte_level or [{"type": "Fuse"}]
    # The library keeps one name for an id, so a normalizer turns any other name into that one.
    first_names = tokenizer.added_tokens
    shared = {name: at for name, at in tokenizer.id_of_special.items() if name != first_names[at]}
    normalizers += [_replace(name, first_names[token]) for name, token in shared.items()]
    added = [
        AddedToken(token, name, normalized=token in shared.values(), special=True)
        for token, name in first_names.items()
    ]
    keep_matches = _split(tokenizer.pattern, "Removed")
    return {
        "version": "1.0",
        "added_tokens": msgspec.to_builtins(added),
        "normalizer": _sequence("normalizers", normalizers),
        "pre_tokenizer": _sequence("pretokenizers", [keep_matches, *byte_level]),
        "post_processor": None,
        "decoder": _sequence("decoders", decoders),
        "model": part,
    }


def _sequence(name: str, parts: list[Part]) -> Part | None:
    return {"type": "Sequence", name: parts} if len(parts) > 1 else next(iter(parts), None)


def _split(pattern: str, behavior: str) -> Part:
    written = {"Regex": in_its_dialect(pattern)}
    return {"type": "Split", "pattern": written, "behavior": behavior, "invert": True}


def _replace(old: str, new: str, kind: str = "String") -> Part:
    return {"type": "Replace", "pattern": {kind: old}, "content": new}


def _wordpiece(
    model: WordPiece, settings: Settings, name_of: Callable[[bytes], str]
) -> tuple[Part, list[Part], list[Part]]:
    """Return the model, normalizers and decoders.

    The library takes a typed `##s` or `[UNK]` for that token, and we take it for plain text.
    """
    texts = [name_of(model.text_of(token)) for token in range(len(model.vocabulary))]
    normalizers = []

    def kept_from_the_text(mark: str) -> str:
        if settings.split == "bert" and not settings.pattern:
            return mark  # it is punctuation, which this split takes apart
        if settings.pattern or mark[0] in texts:
            return NEVER_TYPED + mark
        # A word that holds the mark is unknown to us, and misspelled it is so to the library.
        normalizers.append(_replace(mark, mark[:-1] + mark[-2:]))
        return mark

    prefix = kept_from_the_text(model.prefix)
    unknown = kept_from_the_text(texts[model.unknown_id])
    texts[model.unknown_id] = unknown
    part: Part = {
        "type": "WordPiece",
        "unk_token": unknown,
        "continuing_subword_prefix": prefix,
        "max_input_chars_per_word": 2**31 - 1,
        "vocab": {
            prefix * model.continues(token) + text: token for token, text in enumerate(texts)
        },
    }
    decoders = [_replace(rf"\A{prefix}", "", "Regex")]
    if settings.drops_whitespace:
        decoders = [{"type": "WordPiece", "prefix": prefix, "cleanup": False}]
        decoders.append(_replace(" ", name_of(b" ")))
    return part, normalizers, [*decoders, _replace(NEVER_TYPED, "")]


def _check_dialect(pattern: str) -> None:
    """Refuse a pattern that splits a hard text differently in the library's own engine."""
    covering = f"(?:{pattern})|[\\s\\S]"
    with suppress(InputError, regex.error):
        theirs = Splitter({"pre_tokenizer": _split(covering, "Isolated")}).find(_PROBE)[1]
        if theirs == split_by(covering, _PROBE):
            return
    raise InputError(
        "This tokenizer cannot be exported exactly: Hugging Face reads its pattern differently. "
        "Write it without ^, $, flags, and possessive counts such as {1,3}+."
    )
