"""Reading a `tokenizer.json`. It gives the ids of the `tokenizers` library, or it is refused."""

import json
import re
import zlib
from collections.abc import Sequence
from itertools import count
from typing import Annotated

import msgspec

from bpe.errors import InputError
from bpe.formats.byte_level import spelling_of
from bpe.formats.huggingface import library
from bpe.formats.huggingface.bpe_model import PublishedAlphabet, read_merges, safe_cuts_of
from bpe.formats.huggingface.growth import MOST_GROWTH, Step, check_growth
from bpe.formats.huggingface.splitter import Splitter, as_input_error, has_unknown_pattern, steps_of
from bpe.formats.huggingface.tokenizer import PublishedTokenizer
from bpe.merging.model import BPE
from bpe.model import Model
from bpe.sequences import Packed
from bpe.unigram.model import Unigram
from bpe.wordpiece.model import PREFIX, WordPiece

Id = Annotated[int, msgspec.Meta(ge=0, lt=2_000_000)]  # a table of this many is made


class AddedToken(msgspec.Struct):
    id: int
    content: str
    single_word: bool = False
    lstrip: bool = False
    rstrip: bool = False
    normalized: bool = False
    special: bool = False


class ModelPart(msgspec.Struct):
    """The fields of all three models: most files do not state a type."""

    vocab: dict[str, Id] | list[tuple[str, float]]
    type: str | None = None
    merges: list[msgspec.Raw] | None = None  # each is read in its turn, to save memory
    dropout: float | None = None
    unk_token: str | None = None
    unk_id: Id | None = None
    continuing_subword_prefix: str | None = None
    end_of_word_suffix: str | None = None
    max_input_chars_per_word: int | None = None
    fuse_unk: bool | None = None
    byte_fallback: bool | None = None
    ignore_merges: bool | None = None


class File(msgspec.Struct):
    model: ModelPart
    added_tokens: list[AddedToken] = []
    normalizer: object = None
    pre_tokenizer: object = None
    post_processor: object = None
    decoder: object = None


def read_tokenizer_json(source: bytes) -> PublishedTokenizer:
    try:
        return _read(source, msgspec.json.decode(source, type=File))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"This tokenizer.json cannot be read: {error!s:.200}.") from None


def _read(source: bytes, file: File) -> PublishedTokenizer:
    before_model = _steps(file, "normalizer") + _steps(file, "pre_tokenizer")
    check_growth(before_model, "normalizer or pre-tokenizer")
    for name in ("post_processor", "decoder"):
        check_growth(_steps(file, name), name)
    if has_unknown_pattern(file.decoder):
        raise InputError("This file's decoder has a regular expression, which we do not run.")
    is_byte_level = "ByteLevel" in _types([file.normalizer, file.pre_tokenizer])
    names = _names(file.model.vocab)
    model, safe_cuts = _model(file.model, names, is_byte_level)
    marks = [file.model.continuing_subword_prefix, file.model.end_of_word_suffix]
    marks.append(None if model.unknown_id is None else names[model.unknown_id])
    if any(len(mark or "") > MOST_GROWTH for mark in marks):  # each character may get one
        raise InputError(
            f"This file's prefix, suffix or unknown token has more than {MOST_GROWTH} characters."
        )
    added = _added_ids(file, names)
    splitter = Splitter(
        {
            "added_tokens": msgspec.to_builtins(file.added_tokens),
            "normalizer": file.normalizer,
            "pre_tokenizer": file.pre_tokenizer,
        }
    )
    splitter.check_length(sum(len(each.content) for each in file.added_tokens if each.normalized))
    splitter.tokenizer()
    # Bytes we join ourselves, so that part of a character stays as it is.
    only_joins = is_byte_level and _types(file.decoder) <= {"ByteLevel", "Sequence"}
    return PublishedTokenizer(
        source=zlib.compress(source, 1),
        model=model,
        names=Packed(names, ""),
        is_byte_level=is_byte_level,
        has_byte_fallback=bool(file.model.byte_fallback),
        added_tokens={token: name for name, token in added.items()},
        special_ids=frozenset(
            added[t.content] for t in file.added_tokens if t.special and t.content
        ),
        splitter=splitter,
        decoder=None if only_joins else library.without_model({"decoder": file.decoder}).decoder,
        safe_cuts=safe_cuts,
        template=_template(file.post_processor),
        word_end=""
        if "BPEDecoder" in _types(file.decoder)
        else file.model.end_of_word_suffix or "",
    )


def _steps(file: File, name: str) -> list[Step]:
    """Return a part's steps as the library understands them. A file may leave their types out."""
    part = getattr(file, name)
    with as_input_error(f"{name} ({', '.join(sorted(_types(part))):.80})"):
        understood = json.loads(library.without_model({name: part}).to_str())
    return list(steps_of(understood[name]))


def _types(part: object) -> set[str]:
    return {str(step["type"]) for step in steps_of(part) if "type" in step}


def _names(vocab: dict[str, int] | list[tuple[str, float]]) -> list[str]:
    """List the tokens' names by id. An id that the file skips has an empty name."""
    if isinstance(vocab, list):
        return [name for name, _ in vocab]
    if len(set(vocab.values())) < len(vocab):
        raise InputError("This tokenizer.json is inconsistent: two tokens have the same id.")
    names = [""] * (max(vocab.values(), default=-1) + 1)
    for name, token in vocab.items():
        names[token] = name
    return names


def _model(
    part: ModelPart, names: Sequence[str], is_byte_level: bool
) -> tuple[Model, re.Pattern[str] | None]:
    vocab, longest = part.vocab, part.max_input_chars_per_word
    if isinstance(vocab, list) and part.type in (None, "Unigram"):
        if part.unk_id is not None and part.unk_id >= len(vocab):
            raise InputError("This tokenizer.json is inconsistent: its unk_id is no token's id.")
        scores = (_as_the_library_reads(score) for _, score in vocab)
        spellings = list(map(str.encode, names))
        return Unigram(spellings, scores, part.unk_id, bool(part.byte_fallback)), None
    if isinstance(vocab, dict) and part.merges is not None and part.type in (None, "BPE"):
        return _bpe(part, vocab, names, is_byte_level)
    if isinstance(vocab, dict) and longest is not None and part.type in (None, "WordPiece"):
        unknown, prefix = _unknown_id(part.unk_token or "", vocab), part.continuing_subword_prefix
        prefix = PREFIX if prefix is None else prefix
        return WordPiece(list(map(str.encode, names)), unknown, prefix, longest), None
    raise InputError(
        f"This file's model is {part.type or 'WordLevel'!r:.40}. "
        "We can follow a complete BPE, WordPiece or Unigram model."
    )


def _bpe(
    part: ModelPart, ids: dict[str, int], names: Sequence[str], is_byte_level: bool
) -> tuple[BPE, re.Pattern[str] | None]:
    if part.dropout:
        raise InputError("This file's BPE has dropout, which skips merges at random. We lack that.")
    unknown = None if part.unk_token is None else _unknown_id(part.unk_token, ids)
    prefix, suffix = part.continuing_subword_prefix or "", part.end_of_word_suffix or ""
    fallback = bool(part.byte_fallback)
    # It keeps only the names that a base symbol can have, which saves much memory.
    longest = max(len("<0x00>") * fallback, len(prefix + suffix) + 1)
    symbols = {name: token for name, token in ids.items() if len(name) <= longest}
    alphabet = PublishedAlphabet(symbols, prefix, suffix, fallback, unknown, bool(part.fuse_unk))
    read_row = msgspec.json.Decoder(str | tuple[str, str]).decode
    merges = read_merges(map(read_row, part.merges or ()), ids, prefix)
    vocabulary = Packed([spelling_of(name, is_byte_level, fallback) for name in names], b"")
    model = BPE(vocabulary, alphabet, merges, unknown, ids if part.ignore_merges else None)
    model.prefix = prefix
    return model, None if part.ignore_merges else safe_cuts_of(alphabet, merges, names)


def _unknown_id(name: str, ids: dict[str, int]) -> int:
    if name not in ids:
        raise InputError(f"This file's unknown token, {name!r:.40}, is not in its vocabulary.")
    return ids[name]


def _as_the_library_reads(score: float) -> float:
    """Round a score as the `tokenizers` library does.

    Its JSON parser divides the digits by a power of ten, and that last bit of error decides ties.
    """
    written, _, exponent = repr(score).partition("e")
    whole, _, decimals = written.partition(".")
    places = len(decimals) - int(exponent or 0)
    return float(whole + decimals) / float(10**places) if 0 < places < 309 else score


def _added_ids(file: File, names: Sequence[str]) -> dict[str, int]:
    """Number the added tokens.

    The library goes by the vocabulary and then counts on, whatever ids the file states.
    """
    wanted = dict.fromkeys(token.content for token in file.added_tokens if token.content)
    known = {name: token for token, name in enumerate(names) if name in wanted}
    new = count(len(file.model.vocab))
    return {name: known[name] if name in known else next(new) for name in wanted}


def _template(post_processor: object) -> tuple[list[int], list[int]]:
    with as_input_error("post_processor"):
        encoding = library.without_model({"post_processor": post_processor}).encode("a")
    is_added = encoding.special_tokens_mask
    text_at = is_added.index(0) if 0 in is_added else len(is_added)
    return encoding.ids[:text_at], encoding.ids[text_at + 1 :]
