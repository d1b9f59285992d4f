"""Published tokenizers by their names on the hub."""

import threading
from pathlib import Path

from cachetools import LRUCache, TTLCache

from bpe.app.picker.chosen import Chosen, Loaded
from bpe.app.picker.names import label_of, usual_name
from bpe.app.picker.shelf import shelf
from bpe.errors import InputError
from bpe.formats import hub
from bpe.formats.huggingface import read_tokenizer_json
from bpe.formats.pretrained import locate

RETRY_SECONDS = 30  # after a failure, reruns do not wait for the hub again for this long

_opened: LRUCache[str, Chosen] = LRUCache(1000)
_refused: TTLCache[str, str] = TTLCache(1000, RETRY_SECONDS)
_lock = threading.Lock()


def known(name: str) -> Chosen | str | None:
    """A model that has opened before, or why it did not a moment ago."""
    with _lock:
        return _opened.get(usual_name(name)) or _refused.get(usual_name(name))


def attempt(name: str) -> Chosen | str:
    """The model, or why it does not open. The download is always anonymous."""
    if outcome := known(name):
        return outcome
    name = usual_name(name)
    try:
        path = _download(name)
        chosen = Chosen(name, label_of(name), str(path), lambda: _load(name, path))
        chosen.load()
    except InputError as error:
        with _lock:
            _refused[name] = str(error)
        return str(error)
    with _lock:
        _opened[name] = chosen
    return chosen


def open_by_name(name: str) -> Chosen:
    if isinstance(outcome := attempt(name), str):
        raise InputError(outcome)
    return outcome


def _download(name: str) -> Path:
    repository, revision = locate(name)
    return hub.download(repository, "tokenizer.json", revision)


def _load(name: str, path: Path) -> Loaded:
    return shelf.get(str(path), lambda: _download(name).read_bytes(), read_tokenizer_json)
