"""tiktoken's rank files: a token on each line, in Base64, with its rank, which is also its id."""

import base64
import re
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

from bpe.errors import InputError
from bpe.formats.files import Source, contents
from bpe.formats.hub import download_with_timeout
from bpe.formats.huggingface.writer import check_exportable
from bpe.formats.ranked_bpe import RankedBPE
from bpe.settings import Settings
from bpe.text.split import CL100K_PATTERN, PATTERNS
from bpe.tokenizer import Tokenizer
from bpe.trained_tokenizer import TrainedTokenizer

HIGHEST_RANK = 2_000_000  # a table of this many is made


class Known(NamedTuple):
    """What a well-known rank file does not say of itself."""

    name: str  # tiktoken's own, if it has one
    pattern: str


# By the first 16 digits of their SHA-256.
KNOWN = {
    "306cd27f03c1a714": Known("r50k_base", "gpt2"),
    "94b5ca7dff4d0076": Known("p50k_base", "gpt2"),
    "223921b76ee99bde": Known("cl100k_base", CL100K_PATTERN),
    "446a9538cb6c348e": Known("o200k_base", "gpt4o"),
    "82e9d31979e92ab9": Known("Llama 3", "gpt4"),
    "d0bdbaf59b0762c8": Known("Llama 4", "gpt4o"),
}
_END = "<|endoftext|>"
SPECIAL_TOKENS = {
    "r50k_base": {_END: 50256},
    "p50k_base": {_END: 50256},
    "cl100k_base": {_END: 100257, "<|endofprompt|>": 100276}
    | {f"<|fim_{part}|>": at for at, part in enumerate(("prefix", "middle", "suffix"), 100258)},
    "o200k_base": {_END: 199999, "<|endofprompt|>": 200018},
}


def write_ranks(vocabulary: Sequence[bytes]) -> str:
    return "".join(
        f"{base64.b64encode(spelling).decode()} {token}\n"
        for token, spelling in enumerate(vocabulary)
        if spelling
    )


def to_tiktoken(tokenizer: Tokenizer) -> str:
    """Write a rank file.

    Special tokens are not in a rank file: tiktoken takes them as an argument.
    """
    if not tokenizer.pattern or not tokenizer.model.applies_merges:
        raise InputError(
            "A rank file holds only byte-level BPE that is split by one pattern. "
            "Use to_huggingface for this tokenizer."
        )
    check_exportable(tokenizer)
    model = tokenizer.model
    if not model.is_cut_short:
        return write_ranks(model.vocabulary)
    made = set(model.made)  # it has only its first merges, and in a rank file a token is a rule
    return write_ranks([s * (len(s) == 1 or t in made) for t, s in enumerate(model.vocabulary)])


def from_tiktoken(ranks: Source, pattern: str | None = None) -> TrainedTokenizer:
    """Open an encoding that tiktoken knows by name, such as "o200k_base", or a rank file.

    `pattern` is the regular expression that splits words, or a name such as "GPT-4" or "none".
    An encoding needs none, and neither does a well-known file.
    """
    if isinstance(ranks, str) and re.fullmatch(r"\w{1,40}", ranks):
        found = _from_openai(ranks)
        ids, its_pattern = found["mergeable_ranks"], found["pat_str"]
        special_tokens, is_complete = found["special_tokens"], True
    else:
        data = contents(ranks)
        ids, (name, its_pattern) = _read(data), recognize(data) or ("", None)
        # With a pattern, the caller says what the file is, and gets no special tokens.
        special_tokens = SPECIAL_TOKENS.get(name, {}) if pattern is None else {}
        is_complete = name in SPECIAL_TOKENS
    pattern = its_pattern if pattern is None else pattern
    if not isinstance(pattern, str):
        raise InputError("This rank file needs its split pattern: a regular expression, or 'gpt4'.")
    pattern = _named(pattern)
    split = next((name for name, known in PATTERNS.items() if pattern in (name, known)), None)
    settings = Settings(split=split) if split else Settings(pattern=pattern)
    settings = replace(settings, special_tokens=tuple(special_tokens))
    return TrainedTokenizer(RankedBPE(ids, is_complete), settings, special_tokens.values())


def _named(pattern: str) -> str:
    """Return the pattern that a name such as GPT-4 or cl100k_base stands for, or else the same."""
    names = [*PATTERNS.items(), *KNOWN.values()]
    patterns = {re.sub("[-_ ]", "", name.lower()): its for name, its in names}
    return patterns.get(re.sub("[-_ ]", "", pattern.lower()), pattern)


def recognize(data: bytes) -> Known | None:
    """Return which well-known rank file this is, whatever its line ends are."""
    return KNOWN.get(sha256(data.replace(b"\r", b"").strip() + b"\n").hexdigest()[:16])


def _from_openai(name: str) -> dict[str, Any]:
    """Have tiktoken read an encoding, from its cache or from OpenAI's server."""
    from tiktoken_ext.openai_public import ENCODING_CONSTRUCTORS

    if name not in ENCODING_CONSTRUCTORS:
        raise InputError(
            f"tiktoken has no encoding called {name}. It has {', '.join(ENCODING_CONSTRUCTORS)}."
        )
    failed = f"{name} could not be downloaded from OpenAI. Check the connection and try again."
    return dict(download_with_timeout(name, name, ENCODING_CONSTRUCTORS[name], lambda _: failed))


def _read(data: bytes) -> dict[bytes, int]:
    ids: dict[bytes, int] = {}
    taken = set()
    for number, line in enumerate(data.splitlines(), start=1):
        if not line.strip():
            continue
        try:
            written, rank = line.split()
            # Whisper's last token is empty, and is written as a lone =.
            spelling = b"" if written == b"=" else base64.b64decode(written, validate=True)
            token = int(rank)
        except ValueError:
            raise InputError(
                f"This is not a rank file: line {number:,} is not a token in Base64 and its rank."
            ) from None
        if spelling in ids or token in taken or token not in range(HIGHEST_RANK):
            raise InputError(
                f"Line {number:,} of this rank file repeats a token or a rank, "
                f"or its rank is not from 0 to {HIGHEST_RANK - 1:,}."
            )
        ids[spelling] = token
        taken.add(token)
    if not ids:
        raise InputError("This rank file is empty.")
    return ids
