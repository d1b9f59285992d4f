"""Keeping the server small on a host that ends it at 690 MB."""

import ctypes
import gc
import os
import platform
import threading
from functools import cache
from importlib import import_module

import psutil
from cachetools.func import ttl_cache

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
COLLECTION_SECONDS = 15

_process = cache(psutil.Process)


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def give_back() -> None:
    """Return freed memory to the system, since the allocator would otherwise keep it."""
    if glibc := _glibc():
        glibc.malloc_trim(0)


def resident_bytes() -> int:
    return _process().memory_info().rss


@ttl_cache(ttl=COLLECTION_SECONDS)
def collect_now_and_then() -> None:
    """Free what past sessions left in cycles. This holds up every visitor, so it is rare."""
    gc.collect()
    give_back()


@cache
def prepare_process() -> None:
    """Tune the allocators, and soon afterwards import the libraries that charts need."""
    # Training makes many small objects and no cycles, so Python's default only wastes time.
    gc.set_threshold(200_000)
    if glibc := _glibc():  # each rerun is a new thread, and would hoard an arena of its own
        glibc.mallopt(_M_ARENA_MAX, 1)
        # Larger blocks then go straight back to the system, and leave no holes in the heap.
        glibc.mallopt(_M_MMAP_THRESHOLD, 2**20)
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # its own would hoard as well
    # Not at once, so that the first stepper does not wait for them.
    timer = threading.Timer(2, lambda: list(map(import_module, ("pandas", "pyarrow", "altair"))))
    timer.daemon = True
    timer.start()
