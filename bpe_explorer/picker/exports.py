"""The files that a tokenizer can leave as, each with the code that opens it."""

import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

import regex

from bpe.formats import export, saved
from bpe.formats.huggingface.tokenizer import PublishedTokenizer
from bpe.formats.ranks import write_ranks
from bpe.merging.encoder import BPE
from bpe.merging.tokenizer import BPETokenizer
from bpe.model import Merge
from bpe.notation import Notation
from bpe.text.split import PATTERNS
from bpe.tokenizer import TrainedTokenizer
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.files import to_csv

_LOAD_OURS = """\
from pathlib import Path
import bpe

tokenizer = bpe.load(Path("bpe-tokenizer.json"))
ids = tokenizer.encode("lowest")"""

_LOAD_HUGGING_FACE = """\
from tokenizers import Tokenizer

tokenizer = Tokenizer.from_file("tokenizer.json")
ids = tokenizer.encode("lowest", add_special_tokens=False).ids"""

# tiktoken's own loader caches by file name, and would serve an earlier download.
_LOAD_TIKTOKEN = """\
import base64
import tiktoken

with open("bpe.tiktoken") as file:
    lines = map(str.split, file)
    ranks = {{base64.b64decode(token): int(rank) for token, rank in lines}}
pattern = {pattern!r}
special = {special!r}
tokenizer = tiktoken.Encoding("bpe", pat_str=pattern, mergeable_ranks=ranks, special_tokens=special)
ids = tokenizer.encode("lowest")"""


class Export(NamedTuple):
    """`content` is called on a click. Until then it holds the handle, and no model."""

    filename: str
    content: Callable[[], str | bytes]
    snippet: str = ""
    note: str = ""


def formats_of(chosen: Handle) -> dict[str, Callable[[Handle], Export]]:
    """By their titles. One of them may still refuse, and say which setting is in its way."""
    tokenizer = chosen.tokenizer
    is_bpe, is_trained = isinstance(tokenizer.model, BPE), isinstance(tokenizer, TrainedTokenizer)
    offers = (
        ("Save", _ours, isinstance(tokenizer, BPETokenizer) or (is_trained and not is_bpe)),
        ("Hugging Face", _hugging_face, True),
        ("tiktoken", _tiktoken, is_bpe and (is_trained or chosen.name == "gpt2")),
        ("CSV", _csv, bool(tokenizer.merges)),
    )
    return {title: describe for title, describe, fits in offers if fits}


def _ours(chosen: Handle) -> Export:
    return Export("bpe-tokenizer.json", lambda: saved.to_json(chosen.tokenizer), _LOAD_OURS)


def _hugging_face(chosen: Handle) -> Export:
    export.check_settings(chosen.tokenizer)
    return Export("tokenizer.json", lambda: _tokenizer_json(chosen), _LOAD_HUGGING_FACE)


def _tokenizer_json(chosen: Handle) -> bytes:
    tokenizer = chosen.tokenizer
    file = export.huggingface_file(tokenizer)
    if not (chosen.whole and isinstance(tokenizer, PublishedTokenizer)):
        return file
    assert isinstance(tokenizer.model, BPE)
    document, names = json.loads(file), tokenizer.names
    merges = [(names[left], names[right]) for left, right, _, _ in tokenizer.model.merges]
    document["model"] |= {"merges": merges, "ignore_merges": False}
    return json.dumps(document, ensure_ascii=False).encode()


def _tiktoken(chosen: Handle) -> Export:
    export.check_settings(chosen.tokenizer)
    tokenizer = chosen.tokenizer
    snippet = _LOAD_TIKTOKEN.format(
        pattern=tokenizer.pattern if isinstance(tokenizer, TrainedTokenizer) else PATTERNS["gpt2"],
        special={name: token for token, name in tokenizer.added_tokens.items()},
    )
    return Export("bpe.tiktoken", lambda: _rank_file(chosen), snippet)


def _rank_file(chosen: Handle) -> str:
    tokenizer = chosen.tokenizer
    if isinstance(tokenizer, TrainedTokenizer):
        return export.to_tiktoken(tokenizer)
    # GPT-2's ids are its 256 bytes and then its merges in order, as a rank file needs.
    assert isinstance(tokenizer.model, BPE)
    return write_ranks(tokenizer.model.vocabulary[: 256 + len(tokenizer.model.merges)])


def _csv(chosen: Handle) -> Export:
    note = "A token that a spreadsheet would take for a formula or a number starts with '."
    return Export("merges.csv", lambda: _merge_list(chosen), note=note)


def _merge_list(chosen: Handle) -> bytes:
    return merges_csv(chosen.tokenizer.merges, chosen.notation)


def merges_csv(merges: Sequence[Merge], notation: Notation) -> bytes:
    columns = ["step", "left", "right", "token", "left_id", "right_id", "id", "count"]
    rows = [
        (step, *(_as_text(notation.label(token)) for token in merge[:3]), *merge)
        for step, merge in enumerate(merges, start=1)
    ]
    return to_csv(columns, rows)


def _as_text(cell: str) -> str:
    """An apostrophe goes before all that a spreadsheet might take for a formula, number or date.

    >>> [_as_text(cell) for cell in ("low", "=", "+1", "007", "May1", "TRUE")]
    ['low', "'=", "'+1", "'007", "'May1", "'TRUE"]
    """
    is_safe = regex.fullmatch(r"(?i)(?!(?:true|false)$)(?:[␣↵⇥⟨].*|\p{L}\P{N}*)", cell)
    return cell if is_safe else f"'{cell}"
