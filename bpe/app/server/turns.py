"""How visitors share one small server: reruns in a row, and small jobs before large ones."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import count

from bpe.app.server.memory import give_back

SMALL_JOB_BYTES = 60_000
BIG_JOB_BYTES = 1_200_000
LONGEST_TURN_SECONDS = 0.2
# While smaller work waits, a job works for the first of these and rests for the second.
WORK_SECONDS, REST_SECONDS = 0.03, 0.3
LONGEST_REST_SECONDS = 2  # before work that cannot rest midway


@dataclass
class _Lane:
    """Jobs of one size class. They run one at a time, as each can take much of the memory."""

    queue: list[tuple[int, int]] = field(default_factory=list)  # rough size, and arrival
    is_busy: bool = False
    rested_at: float = 0


_changed = threading.Condition()
_arrivals = count()
_medium, _large = _Lane(), _Lane()
_my_lane: ContextVar[_Lane | None] = ContextVar("lane", default=None)

# Is told how many jobs are ahead, and 0 when the wait is over. It may raise to give up.
on_wait: ContextVar[Callable[[int], object]] = ContextVar("on_wait", default=lambda ahead: None)


@contextmanager
def big_jobs_alone(size: int) -> Iterator[None]:
    """Wait for room to work on `size` bytes of text."""
    if size <= SMALL_JOB_BYTES or _my_lane.get():
        yield
        return
    end_my_turn()
    lane = _large if size > BIG_JOB_BYTES else _medium
    has_waited = _wait_in(lane, (size.bit_length(), next(_arrivals)))
    entered = _my_lane.set(lane)
    try:
        if has_waited:
            on_wait.get()(0)
        _rest(LONGEST_REST_SECONDS, lambda: lane is _large and _medium.is_busy)
        yield
    finally:
        _my_lane.reset(entered)
        if lane is _large:
            give_back()
        with _changed:
            lane.is_busy = False
            _changed.notify_all()


def _wait_in(lane: _Lane, place: tuple[int, int]) -> bool:
    has_waited = False
    with _changed:
        lane.queue.append(place)
    try:
        while True:
            with _changed:
                if _changed.wait_for(lambda: not lane.is_busy and min(lane.queue) == place, 0.5):
                    lane.is_busy = True
                    return has_waited
                ahead = lane.is_busy + sum(other < place for other in lane.queue)
            on_wait.get()(ahead)
            has_waited = True
    finally:
        with _changed:
            lane.queue.remove(place)
            _changed.notify_all()


_brief = threading.RLock()


@contextmanager
def brief_job(size: int) -> Iterator[None]:
    """For work that must not queue behind training, yet takes much memory for a moment."""
    if size <= BIG_JOB_BYTES:
        yield
        return
    end_my_turn()
    with _brief:
        _rest(LONGEST_REST_SECONDS, lambda: _medium.is_busy)
        yield


def _rest(seconds: float, is_needed: Callable[[], object]) -> None:
    until = time.monotonic() + seconds
    while time.monotonic() < until and is_needed():
        time.sleep(0.01)


def give_way() -> None:
    """A long job calls this often. Python's threads have no priorities, so it rests by itself."""
    lane = _my_lane.get()
    if not lane or time.monotonic() < lane.rested_at + WORK_SECONDS:
        return
    _rest(REST_SECONDS, lambda: _reruns_wait() or (lane is _large and _medium.is_busy))
    lane.rested_at = time.monotonic()


def _reruns_wait() -> bool:
    return any(time.monotonic() < turn.ends_at for turn in _turns[-1:])


@dataclass(eq=False)
class _Turn:
    started: threading.Event = field(default_factory=threading.Event)
    finished: threading.Event = field(default_factory=threading.Event)
    ends_at: float = math.inf


_turns: list[_Turn] = []  # of the reruns that have come and are not yet known to be long
_my_turn: ContextVar[_Turn | None] = ContextVar("turn", default=None)


@contextmanager
def in_turn() -> Iterator[None]:
    """Run after the rerun that came before, unless that one turns out to be long.

    Python runs one thread at a time anyway. Fifty reruns that interleave all finish late, and
    take more time in sum than fifty in a row.
    """
    mine = _Turn()
    _my_turn.set(mine)
    with _changed:
        before = _turns[-1] if _turns else None
        _turns.append(mine)
    if before:
        before.started.wait()
        before.finished.wait(LONGEST_TURN_SECONDS)
        _end(before)
    mine.ends_at = time.monotonic() + LONGEST_TURN_SECONDS
    mine.started.set()
    try:
        yield
    finally:
        _end(mine)


def end_my_turn() -> None:
    """Before a wait, so that nobody holds back for a rerun that is not working."""
    if mine := _my_turn.get():
        _end(mine)


def _end(turn: _Turn) -> None:
    turn.finished.set()
    with _changed:
        if turn in _turns:
            _turns.remove(turn)
