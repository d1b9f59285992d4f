"""Keeping the server small on a host that ends it at 690 MB."""

import ctypes
import gc
import platform
import threading
import time
from collections.abc import Callable
from functools import cache

SWEEP_SECONDS = 15
_M_ARENA_MAX = -8


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def give_back() -> None:
    """Freed memory stays with the process until the allocator is told to return it."""
    if glibc := _glibc():
        glibc.malloc_trim(0)


@cache
def start_housekeeping(*sweeps: Callable[[], bool]) -> None:
    """Each sweep drops what has expired, and says whether there was any."""
    # Training makes many small objects and no cycles, so Python's default only wastes time.
    gc.set_threshold(100_000)
    if glibc := _glibc():  # each rerun is a new thread, and would hoard an arena of its own
        glibc.mallopt(_M_ARENA_MAX, 1)

    def keep_house() -> None:
        while True:
            time.sleep(SWEEP_SECONDS)
            if sum(sweep() for sweep in sweeps):
                gc.collect()  # a session is full of cycles
                give_back()

    threading.Thread(target=keep_house, name="housekeeping", daemon=True).start()
