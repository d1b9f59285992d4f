"""Running the new code after a push.

Community Cloud changes the files under a running server. With the file watcher off, Streamlit then
reads `pages/` again but keeps the old `bpe`.
"""

import os
import sys
import threading
import time
from functools import lru_cache

import streamlit as st

from bpe.app.server.launch import APP_ROOT

_PACKAGE = __file__.rsplit(os.sep, 3)[0]
_lock = threading.Lock()
_imported: list[set[tuple[str, int]]] = []  # the files as they were then


def forget_outdated_code() -> None:
    """Call this before importing the rest. Visitors get their work back from their browsers."""
    with _lock:
        files = _package_files(frozenset(_files(f"{APP_ROOT}/pages")), int(time.monotonic()))
        if _imported == [files]:
            return
        ours = {
            name: module
            for name, module in sys.modules.copy().items()
            if name.split(".")[0] == "bpe"
        }
        # A release without this module left no record, but some of its files are gone.
        if _imported or not {module.__file__ for module in ours.values()} <= dict(files).keys():
            for name in ours:
                sys.modules.pop(name, None)
            st.cache_resource.clear()
        _imported[:] = [files]


@lru_cache(1)
def _package_files(_pages: object, _second: int) -> set[tuple[str, int]]:
    """Hundreds of files, so they are looked at once a second, and whenever a page has changed."""
    return _files(_PACKAGE)


def _files(folder: str) -> set[tuple[str, int]]:
    found = set()
    for entry in os.scandir(folder):
        if not entry.is_dir():
            found.add((entry.path, entry.stat().st_mtime_ns))
        elif entry.name != "__pycache__":
            found |= _files(entry.path)
    return found
