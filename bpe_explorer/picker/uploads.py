"""Uploaded tokenizers. Their files wait on disk, so that a session holds only a key."""

import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from cachetools import LRUCache

from bpe.errors import InputError
from bpe.formats import opening, ranks
from bpe.formats.files import LARGEST_FILE
from bpe.merging.tokenizer import BPETokenizer
from bpe.notation import Notation
from bpe.tokenizer import Tokenizer
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.model_cache import model_cache
from bpe_explorer.picker.names import UPLOADED
from bpe_explorer.server import limits
from bpe_explorer.server.cache import digest

DISK_BYTES = 400 * limits.MB
LONGEST_LABEL = 60
GONE = "An address cannot hold an uploaded tokenizer, and this server has none of yours. "
GONE += "Open its file again."


@dataclass(frozen=True)
class Upload:
    filename: str
    digest: str
    pattern: str | None = None  # for a rank file, which holds none: a split's name, or a pattern


class _Files(LRUCache[str, int]):
    """Sizes by digest. A file goes with its entry."""

    def __init__(self) -> None:
        super().__init__(DISK_BYTES, lambda size: max(size, 100_000))
        self.folder = TemporaryDirectory(prefix="bpe-uploads-")

    def path(self, key: str) -> Path:
        return Path(self.folder.name, key)

    def popitem(self) -> tuple[str, int]:
        key, size = super().popitem()
        self.path(key).unlink(missing_ok=True)
        return key, size


_files = cache(_Files)
_lock = threading.Lock()


def store(filename: str, data: bytes, pattern: str) -> Upload:
    """Refuses a file that does not open. `pattern` is used if it is a rank file."""
    if len(data) > LARGEST_FILE:
        raise InputError(
            f"That file has {len(data) / limits.MB:,.1f} MB, and the limit is "
            f"{LARGEST_FILE // limits.MB} MB."
        )
    is_rank_file = opening.is_rank_file(data)
    upload = Upload(filename[:LONGEST_LABEL], digest(data), pattern if is_rank_file else None)
    model_cache.get(_key(upload), lambda: data, lambda data: _parse(data, upload))
    with _lock:
        _files().path(upload.digest).write_bytes(data)
        _files()[upload.digest] = len(data)
    return upload


def uploaded(upload: Upload | None) -> Handle:
    with _lock:
        if not upload or _files().get(upload.digest) is None:
            raise InputError(GONE)

    def load() -> Notation:
        return model_cache.get(
            _key(upload), lambda: _read(upload), lambda data: _parse(data, upload)
        )

    return Handle(upload.filename, _key(upload), load, UPLOADED)


def _key(upload: Upload) -> str:
    return f"{upload.digest} {upload.pattern}"


def _read(upload: Upload) -> bytes:
    try:
        return _files().path(upload.digest).read_bytes()
    except OSError:
        raise InputError(GONE) from None


def _parse(data: bytes, upload: Upload) -> Tokenizer:
    if upload.pattern is not None:
        if len(upload.pattern) > limits.SETTING_LENGTH:
            raise InputError(f"Keep the pattern to {limits.SETTING_LENGTH} characters.")
        return ranks.from_tiktoken(data, upload.pattern)
    tokenizer = opening.load(data, limits.MERGES, limits.SPELLED_BYTES)
    if isinstance(tokenizer, BPETokenizer):
        limits.check_settings(tokenizer.settings, len(tokenizer.merges))
    return tokenizer
