"""Uploaded tokenizers. Their files wait on disk, so that a session holds only a key."""

from dataclasses import dataclass

from bpe.errors import InputError
from bpe.formats import opening, ranks
from bpe.formats.files import LARGEST_FILE, contents
from bpe.notation import Notation
from bpe.tokenizer import Tokenizer
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.names import UPLOADED
from bpe_explorer.server import limits
from bpe_explorer.server.cache import digest, remember_model
from bpe_explorer.server.opening import folder_for, keep_on_disk, opened

LONGEST_LABEL = 60
GONE = "An address cannot hold an uploaded tokenizer, and this server has none of yours. "
GONE += "Open its file again."
NO_PATTERN = "A rank file does not say how its text is split. On Encode, choose its pattern."


@dataclass(frozen=True)
class Upload:
    filename: str
    digest: str
    pattern: str | None = None  # for a rank file that is not known: empty until one is chosen
    recognized_as: str = ""


def store(filename: str, data: bytes) -> Upload:
    """Keep a file for later, or refuse it if it does not open."""
    if len(data) > LARGEST_FILE:
        raise InputError(
            f"That file has {len(data) / limits.MB:,.1f} MB, and the limit is "
            f"{LARGEST_FILE // limits.MB} MB."
        )
    data = data if data.startswith(b"{") else contents(data)  # an editor may have changed it
    known = ranks.recognize(data)
    pattern = "" if opening.is_rank_file(data) and not known else None
    upload = Upload(filename[:LONGEST_LABEL], digest(data), pattern, known.name if known else "")
    if pattern is None:
        _load(upload.digest, None, data)
    else:  # its pattern is still to be chosen, and any will do to check the file
        opened(data, lambda data: ranks.from_tiktoken(data, "space"))
    folder = folder_for(upload.digest)
    folder.mkdir(exist_ok=True)
    (folder / "file").write_bytes(data)
    keep_on_disk(folder)
    return upload


def uploaded(upload: Upload | None) -> Handle:
    """Return a handle on an upload, which is known to open."""
    if not upload or not upload.digest.isalnum():  # it has been in the browser's storage
        raise InputError(GONE)
    if upload.pattern == "":
        raise InputError(NO_PATTERN)
    if len(upload.pattern or "") > limits.SETTING_LENGTH:
        raise InputError(f"Keep the pattern to {limits.SETTING_LENGTH} characters.")
    key = f"{upload.digest} {upload.pattern}"
    handle = Handle(upload.filename, key, lambda: _load(upload.digest, upload.pattern), UPLOADED)
    handle.load()
    return handle


@remember_model
def _load(key: str, pattern: str | None, _data: bytes | None = None) -> Notation:
    def parse(data: bytes) -> Tokenizer:
        if opening.is_rank_file(data):
            return ranks.from_tiktoken(data, pattern)
        tokenizer = opening.load_within(data, limits.MERGES, limits.SPELLED_BYTES)
        if tokenizer.settings and tokenizer.model.applies_merges:
            limits.check_settings(tokenizer.settings, len(tokenizer.merges))
        return tokenizer

    try:
        data = (folder_for(key) / "file").read_bytes() if _data is None else _data
    except OSError:
        raise InputError(GONE) from None
    return opened(data, parse)
