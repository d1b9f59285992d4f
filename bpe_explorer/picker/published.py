"""Published tokenizers by their names: on the Hugging Face hub, or in OpenAI's tiktoken."""

import threading

from cachetools import LRUCache, TTLCache

from bpe.errors import InputError
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.names import label_of, usual_name
from bpe_explorer.server.published import load_published as _load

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
