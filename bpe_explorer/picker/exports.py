"""The files that a tokenizer can leave as, each with the code that opens it."""

import io
import zipfile
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bpe.formats.huggingface.writer import huggingface_file
from bpe.formats.ranks import write_ranks
from bpe.formats.transformers_folder import guess_tokens, pretrained_files, repository_of
from bpe.model import Merge
from bpe.notation import Notation
from bpe.text.split import PATTERNS
from bpe.tokenizer import Tokenizer
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember
from bpe_explorer.server.spreadsheet import to_csv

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


_LOAD_TRANSFORMERS = """\
from transformers import AutoTokenizer

# Unpack the ZIP file first.
tokenizer = AutoTokenizer.from_pretrained("tokenizer")
ids = tokenizer.encode("lowest", add_special_tokens=False)

# If it has new tokens, give the model embeddings for them:
# model.resize_token_embeddings(len(tokenizer))"""


class Export(NamedTuple):
    filename: str
    content: str | bytes
    snippet: str = ""
    note: str = ""


def formats_of(chosen: Handle) -> dict[str, Callable[[Handle], Export]]:
    """Return the ways to save a tokenizer by their titles. One may still refuse, and say why."""
    tokenizer = chosen.tokenizer
    has_ranks = tokenizer.model.applies_merges and bool(tokenizer.pattern or chosen.name == "gpt2")
    offers = (
        ("This app", _ours, not tokenizer.is_published),
        ("tiktoken", _tiktoken, has_ranks),
        ("Hugging Face", _hugging_face, True),
        ("transformers", _transformers, True),
        ("CSV", _csv, bool(tokenizer.merges)),
    )
    return {title: remember(describe) for title, describe, fits in offers if fits}


def _ours(chosen: Handle) -> Export:
    return Export("bpe-tokenizer.json", chosen.tokenizer.to_json(), _LOAD_OURS)


def _hugging_face(chosen: Handle) -> Export:
    return Export("tokenizer.json", huggingface_file(chosen.tokenizer), _LOAD_HUGGING_FACE)


def _transformers(chosen: Handle) -> Export:
    tokenizer, packed = chosen.tokenizer, io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in pretrained_files(tokenizer).items():
            archive.writestr(f"tokenizer/{name}", data)
    return Export("tokenizer.zip", packed.getvalue(), _LOAD_TRANSFORMERS, _configured(tokenizer))


def _configured(tokenizer: Tokenizer) -> str:
    """Say where the configuration in the folder for transformers comes from."""
    if (repository := repository_of(tokenizer)) and repository.configuration():
        return f"The special tokens and all other settings are those of {repository.name}."
    end, pad = guess_tokens(tokenizer).values()
    added = "" if end in tokenizer.added_tokens.values() else ", which was added"
    note = f"The end-of-text token is {end}{added}. The padding token is {pad}."
    if not tokenizer.is_published:
        return note
    return (
        "We do not have this model's configuration, so the folder has no chat template or maximum "
        f"length, and these two tokens are guesses. {note} If you have the model's own folder, "
        "replace only its tokenizer.json."
    )


def _tiktoken(chosen: Handle) -> Export:
    tokenizer = chosen.tokenizer
    if tokenizer.pattern:
        ranks, pattern = tokenizer.to_tiktoken(), tokenizer.pattern
    else:  # GPT-2's ids are its 256 bytes and then its merges in order, as a rank file needs
        ranks = write_ranks(tokenizer.model.vocabulary[: 256 + len(tokenizer.merges)])
        pattern = PATTERNS["gpt2"]
    special = {name: token for token, name in tokenizer.added_tokens.items()}
    return Export("bpe.tiktoken", ranks, _LOAD_TIKTOKEN.format(pattern=pattern, special=special))


def _csv(chosen: Handle) -> Export:
    note = "A token that a spreadsheet would take for a formula or a number starts with '."
    return Export("merges.csv", merges_csv(chosen.tokenizer.merges, chosen.notation), note=note)


def merges_csv(merges: Sequence[Merge], notation: Notation) -> bytes:
    columns = ["step", "left", "right", "token", "left_id", "right_id", "id", "count"]
    merges = list(merges)  # a rank file derives them on each pass
    tokens = {token for merge in merges for token in merge[:3]}
    labels = {token: notation.label(token) for token in tokens}
    rows = (
        (step, labels[merge.left], labels[merge.right], labels[merge.id], *merge)
        for step, merge in enumerate(merges, start=1)
    )
    return to_csv(columns, rows)
