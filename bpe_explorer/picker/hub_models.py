"""Published tokenizers by their names on the hub."""

import threading
from pathlib import Path

from cachetools import LRUCache, TTLCache

from bpe.errors import InputError
from bpe.formats import hub
from bpe.formats.huggingface.reader import read_tokenizer_json
from bpe.formats.pretrained import locate
from bpe.notation import Notation
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.model_cache import model_cache
from bpe_explorer.picker.names import label_of, usual_name

RETRY_SECONDS = 30  # after a failure, reruns do not wait for the hub again for this long

_opened: LRUCache[str, Handle] = LRUCache(1000)
_refused: TTLCache[str, str] = TTLCache(1000, RETRY_SECONDS)
_lock = threading.Lock()


def known(name: str) -> Handle | str | None:
    """A model that has opened before, or why it did not a moment ago."""
    with _lock:
        return _opened.get(usual_name(name)) or _refused.get(usual_name(name))


def attempt(name: str) -> Handle | str:
    """The model, or why it does not open. The download is always anonymous."""
    if outcome := known(name):
        return outcome
    name = usual_name(name)
    try:
        path = _download(name)
        chosen = Handle(label_of(name), str(path), lambda: _load(name, path), name)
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


def _download(name: str) -> Path:
    repository, revision = locate(name)
    return hub.download(repository, "tokenizer.json", revision)


def _load(name: str, path: Path) -> Notation:
    return model_cache.get(str(path), lambda: _download(name).read_bytes(), read_tokenizer_json)
