"""How visitors share one small server. Work on long texts takes turns, as it needs much memory."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from bpe_explorer.server.limits import LARGE_TEXT_BYTES, SHORT_TEXT_BYTES
from bpe_explorer.server.memory import give_back

# One for books and one for larger texts, so that a book does not wait behind those.
_books, _larger = threading.Semaphore(), threading.Semaphore()


def _tell_nobody(is_waiting: bool) -> None:
    """Stand in where there is no page to say that a job waits."""


has_turn = ContextVar("has_turn", default=False)
# Is called with True now and then during a wait, and with False after it. It may raise to give up.
on_wait: ContextVar[Callable[[bool], object]] = ContextVar("on_wait", default=_tell_nobody)


@contextmanager
def turn_for(size: int) -> Iterator[None]:
    """Wait for a turn to work on `size` bytes of text. A short text needs none."""
    if size <= SHORT_TEXT_BYTES or has_turn.get():
        yield
        return
    turns = _larger if size > LARGE_TEXT_BYTES else _books
    announce, has_waited = on_wait.get(), False
    while not turns.acquire(timeout=0.5):
        has_waited = True
        announce(True)
    entered = has_turn.set(True)
    try:
        if has_waited:
            announce(False)
        yield
    finally:
        has_turn.reset(entered)
        give_back()
        turns.release()
