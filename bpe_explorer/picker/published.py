"""Published tokenizers by their names: on the Hugging Face hub, or in OpenAI's tiktoken."""

import threading

from cachetools import LRUCache, TTLCache

from bpe.errors import InputError
from bpe.formats import hub
from bpe.formats.huggingface.reader import read_tokenizer_json
from bpe.formats.pretrained import locate
from bpe.formats.ranks import from_tiktoken
from bpe.notation import Notation
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.names import OFFERS, OPENAI, label_of, usual_name
from bpe_explorer.picker.opening import folder_for, keep_on_disk, opened, warmed
from bpe_explorer.server.cache import digest, remember_model

RETRY_SECONDS = 30  # after a failure, reruns do not wait for the download again for this long

_opened: LRUCache[str, Handle] = LRUCache(1000)
_refused: TTLCache[str, str] = TTLCache(1000, RETRY_SECONDS)
_lock = threading.Lock()


def known(name: str) -> Handle | str | None:
    """Return a model that has opened before, or why it did not a moment ago."""
    with _lock:
        return _opened.get(usual_name(name)) or _refused.get(usual_name(name))


def attempt(name: str) -> Handle | str:
    """Return the model, or why it does not open. The download is always anonymous."""
    if outcome := known(name):
        return outcome
    name = usual_name(name)
    chosen = Handle(label_of(name), f"published {name}", lambda: _load(name), name)
    try:
        chosen.load()
    except InputError as error:
        with _lock:
            _refused[name] = str(error)
        return str(error)
    with _lock:
        _opened[name] = chosen
    return chosen


def open_by_name(name: str) -> Handle:
    if isinstance(outcome := attempt(name), str):
        raise InputError(outcome)
    return outcome


@remember_model
def _load(name: str) -> Notation:
    if name in OPENAI:
        return warmed(from_tiktoken(name))
    repository, revision = locate(name)
    # Only listed models use the hub's own cache. It may hold the host's private models, and
    # visitors can name any number of others.
    folder = None if name in OFFERS else folder_for(digest(name))
    try:
        data = hub.download(repository, "tokenizer.json", revision, folder=folder).read_bytes()
    finally:
        if folder:
            keep_on_disk(folder)
    return opened(data, read_tokenizer_json)
