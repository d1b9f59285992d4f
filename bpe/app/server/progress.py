"""What a visitor sees while they wait."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from bpe.app.server.turns import BIG_JOB_BYTES, give_way, on_wait
from bpe.model import Progress


def announce_waits() -> None:
    """From here on, a job that must wait for other visitors' says so at this place."""
    slot = st.empty()

    def announce(ahead: int) -> None:
        if ahead:
            jobs = "1 large job is" if ahead == 1 else f"{ahead} large jobs are"
            slot.info(f"Waiting for a turn: {jobs} ahead of yours. Your text is safe.")
        else:
            slot.empty()

    on_wait.set(announce)


@contextmanager
def progress_bar(label: str, size: int) -> Iterator[Progress]:
    """For work on `size` bytes of text. `label` may hold `{done}` and `{total}`."""
    bar = st.empty()
    if size > BIG_JOB_BYTES:
        bar.progress(0, "Reading the text…")
    due = time.monotonic() + 0.3

    def progress(done: int, total: int) -> None:
        nonlocal due
        give_way()
        if time.monotonic() > due:
            bar.progress(min(1, done / total), label.format(done=f"{done:,}", total=f"{total:,}"))
            due = time.monotonic() + 0.2

    yield progress
    bar.empty()
