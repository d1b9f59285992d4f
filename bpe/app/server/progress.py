"""A progress bar for work that may be long."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from bpe.app.server.turns import BIG_JOB_BYTES
from bpe.trainer import Progress


@contextmanager
def progress_bar(label: str, size: int) -> Iterator[Progress]:
    """For work on `size` bytes of text. `label` may hold `{done}` and `{total}`."""
    bar = st.empty()
    if size > BIG_JOB_BYTES:
        bar.progress(0, "Reading the corpus. Large ones take turns on a shared server…")
    due = time.monotonic() + 0.3

    def progress(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() > due:
            bar.progress(done / total, label.format(done=f"{done:,}", total=f"{total:,}"))
            due = time.monotonic() + 0.2

    yield progress
    bar.empty()
