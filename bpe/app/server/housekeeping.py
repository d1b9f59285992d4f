"""Giving memory back when visitors have left."""

import gc
import threading
import time
from functools import cache
from importlib import import_module
from typing import Any

from streamlit.runtime import Runtime

from bpe.app.server.cache import drop_idle_results
from bpe.app.server.limits import CACHE_BYTES
from bpe.app.server.memory import give_back, tune_allocation

PRELOAD_SECONDS = 2
SWEEP_SECONDS = 15


@cache
def start_housekeeping() -> None:
    tune_allocation()

    def keep_house() -> None:
        # Not at once, so that the first stepper does not wait for what only charts need.
        time.sleep(PRELOAD_SECONDS)
        for library in ("pandas", "pyarrow", "altair"):
            import_module(library)
        while True:
            time.sleep(SWEEP_SECONDS)
            if sweep():
                gc.collect()  # a session is full of cycles
                give_back()

    threading.Thread(target=keep_house, name="housekeeping", daemon=True).start()


def sweep() -> bool:
    """Drop what has expired, and say whether there was any."""
    if not Runtime.exists() or type(Runtime.instance()) is not Runtime:  # AppTest has a stand-in
        return False
    sessions: Any = Runtime.instance()._session_mgr
    # Streamlit frees an expired session only when it next stores one.
    with sessions._storage_lock:
        departed = sessions._session_storage._cache.expire()
    # Even a few results pin many half-empty pages of memory.
    spared = CACHE_BYTES / 4 if sessions.num_active_sessions() else 0
    return drop_idle_results(spared) or bool(departed)
