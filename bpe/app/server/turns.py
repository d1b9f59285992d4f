"""How visitors share one small server."""

import gc
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NamedTuple

BIG_JOB_BYTES = 600_000
LONGEST_TURN_SECONDS = 0.2

_big_jobs = threading.RLock()


def collect_less_often() -> None:
    """Training makes many small objects and no cycles, so Python's default only wastes time."""
    gc.set_threshold(100_000)


def big_jobs_alone(size: int) -> AbstractContextManager[object]:
    """Work on a big text can take hundreds of megabytes, and the host has room for one."""
    return _big_jobs if size > BIG_JOB_BYTES else nullcontext()


class _Turn(NamedTuple):
    started: threading.Event
    finished: threading.Event


_queue_lock = threading.Lock()
_last_turn: _Turn | None = None


@contextmanager
def in_turn() -> Iterator[None]:
    """Run after the rerun that came before, unless that one turns out to be long.

    Python runs one thread at a time anyway. Fifty reruns that interleave all finish late, and
    take more time in sum than fifty in a row.
    """
    global _last_turn
    mine = _Turn(threading.Event(), threading.Event())
    with _queue_lock:
        before, _last_turn = _last_turn, mine
    if before:
        before.started.wait()
        before.finished.wait(LONGEST_TURN_SECONDS)
    mine.started.set()
    try:
        yield
    finally:
        mine.finished.set()
