"""What opening any tokenizer takes: room in the memory, and room for its file on the disk."""

import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from bpe.errors import InputError
from bpe.formats.huggingface.tokenizer import PublishedTokenizer
from bpe.notation import Notation
from bpe.tokenizer import Tokenizer
from bpe_explorer.server.cache import make_room
from bpe_explorer.server.limits import DISK_BYTES, LARGEST_MODEL_BYTES, MB, MERGES
from bpe_explorer.server.memory import give_back
from bpe_explorer.server.scheduling import turn_for

VALUE_BYTES = 230  # of memory, for each name or number in a file

_storage = cache(lambda: TemporaryDirectory(prefix="bpe-explorer-"))
_pruning = threading.Lock()


def opened(data: bytes, parse: Callable[[bytes], Tokenizer]) -> Notation:
    """Parse a file, unless it would fill the memory."""
    # JSON has a comma for each value, and a rank file has one token on each line.
    needed = VALUE_BYTES * (data.count(b",") or data.count(b"\n")) + 2 * len(data)
    if needed > LARGEST_MODEL_BYTES:
        raise InputError(
            f"This tokenizer would take about {needed // MB:,} MB of memory, and the app gives one "
            f"{LARGEST_MODEL_BYTES // MB} MB (a saved one may have {MERGES:,} merges). Open it "
            "with the bpe library, which has no limit."
        )
    # Only the largest files wait for each other, since two at once would not fit.
    with turn_for(len(data) if needed > 100 * MB else 0):
        make_room(needed)
        if isinstance(tokenizer := parse(data), PublishedTokenizer):
            tokenizer.splitter.reserve = reserve_for_text
        return warmed(tokenizer)


def reserve_for_text(needed: int) -> None:
    """Make room for a tokenizer that has to split a long text all at once, or refuse the text."""
    if needed > LARGEST_MODEL_BYTES:
        raise InputError(
            f"This tokenizer has its own way to split a text, which would take about "
            f"{needed // MB:,} MB of memory here, and the app gives it {LARGEST_MODEL_BYTES // MB} "
            "MB. Use a part of the text, or the bpe library, which has no limit."
        )
    make_room(needed)


def warmed(tokenizer: Tokenizer) -> Notation:
    """Build the tables that a tokenizer makes on first use, so that they count toward its size."""
    notation = Notation(tokenizer)
    notation.parents(len(tokenizer.merges))
    tokenizer.model.encode_word("")
    give_back()
    return notation


def folder_for(key: str) -> Path:
    """Return a folder for one upload or download, which may not exist yet."""
    return Path(_storage().name, key)


def keep_on_disk(folder: Path) -> None:
    """Mark a folder as just used, and delete the least recently used that exceed the limit."""
    with _pruning:
        if folder.exists():
            folder.touch()
        total = 0
        for each in sorted(folder.parent.iterdir(), key=lambda each: -each.stat().st_mtime_ns):
            with suppress(FileNotFoundError):  # a download may be renaming its file
                total += sum(file.lstat().st_size for file in each.rglob("*"))
            if total > DISK_BYTES:
                shutil.rmtree(each, ignore_errors=True)
