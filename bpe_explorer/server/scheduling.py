"""How visitors share one small server. Work on long texts takes turns, as it needs much memory."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar

from bpe.model import Progress
from bpe_explorer.server.limits import LARGE_TEXT_BYTES, SHORT_TEXT_BYTES
from bpe_explorer.server.memory import give_back

QUEUED = "Waiting for the server to finish another visitor's long text…"
LONGEST_AT_THE_DOOR = 0.03  # seconds of the server's work, which is about two pages

_door = ThreadPoolExecutor(1)  # unlike a lock, it keeps the order of arrival
# One for books and one for larger texts, so that a book does not wait behind those.
_books, _larger = threading.Semaphore(), threading.Semaphore()

has_turn = ContextVar("has_turn", default=False)
# Is told what its visitor waits for and the share that is done, and nothing when the wait is over.
# It may raise to give up.
on_wait: ContextVar[Callable[[str, float], object]] = ContextVar("on_wait", default=lambda *_: None)


def wait_at_the_door() -> None:
    """Let new visitors in one at a time, each when the server has finished the page before.

    Streamlit hardly sends anything while scripts run, so in a crowd the first page would be as
    late as the last.
    """
    _door.submit(_until_idle).result()


def _until_idle() -> None:
    """Wait for a millisecond in which the process works for less than half of the time."""
    start = time.process_time()
    while (before := time.process_time()) < start + LONGEST_AT_THE_DOOR:
        time.sleep(0.001)
        if time.process_time() < before + 0.0005:
            return


@contextmanager
def progress_bar(label: str, size: int = 0) -> Iterator[Progress]:
    """Show how far a job on `size` bytes is. `label` may hold `{done}` and `{total}`."""
    tell, due = on_wait.get(), time.monotonic() + 0.3
    if is_shown := size > LARGE_TEXT_BYTES:
        tell("Reading the text…", 0)

    def progress(done: int, total: int) -> None:
        nonlocal due, is_shown
        if time.monotonic() > due:
            due, is_shown = time.monotonic() + 0.2, True
            tell(label.format(done=f"{done:,}", total=f"{total:,}"), min(1, done / total))

    try:
        yield progress
    finally:
        if is_shown:  # each message costs as much as an element
            tell("", 0)


@contextmanager
def turn_for(size: int) -> Iterator[None]:
    """Wait for a turn to work on `size` bytes of text. A short text needs none."""
    with ExitStack() as afterwards:
        if size > SHORT_TEXT_BYTES and not has_turn.get():
            turns = _larger if size > LARGE_TEXT_BYTES else _books
            with progress_bar(QUEUED) as progress:
                while not turns.acquire(timeout=0.5):
                    progress(0, 1)
                afterwards.callback(turns.release)
            afterwards.callback(give_back)
            afterwards.callback(has_turn.reset, has_turn.set(True))
        yield
