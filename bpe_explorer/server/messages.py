"""Messages and progress. These may quote a user, which Streamlit's own would read as Markdown."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe.model import Progress
from bpe_explorer.server.limits import LARGE_TEXT_BYTES
from bpe_explorer.server.scheduling import on_wait

QUEUED = "Waiting for the server to finish another visitor's long text…"

_wait_slot: ContextVar[DeltaGenerator] = ContextVar("wait_slot")


def notice(message: str) -> None:
    st.html(f'<p class="bpe-notice" role="alert">{escape(message)}</p>')


def quiet(message: str) -> None:
    if message:
        st.html(f'<p class="bpe-quiet">{escape(message)}</p>', width="content")


def finding(claim: str, detail: str = "") -> None:
    """Write the sentence that answers a page's question, and after it any finer point."""
    st.html(f'<p class="bpe-finding"><b>{escape(claim)}</b> {escape(detail)}</p>')


def pieces(texts: list[str]) -> None:
    st.html(f'<p class="bpe-pieces">{"".join(f"<bdi>{escape(text)}</bdi>" for text in texts)}</p>')


def announce_waits() -> None:
    """Reserve a place for progress bars, and for saying that a job waits for other visitors' jobs.

    It floats over the page, so nothing shifts, which would rebuild components and charts.
    """
    slot = st.empty()
    _wait_slot.set(slot)

    def announce(is_waiting: bool) -> None:
        if is_waiting:
            slot.html(f'<div class="bpe-waiting" role="status">{QUEUED}</div>')
        else:
            slot.empty()

    on_wait.set(announce)


@contextmanager
def progress_bar(label: str, size: int) -> Iterator[Progress]:
    """Show progress on `size` bytes of text. `label` may hold `{done}` and `{total}`."""
    bar, due = _wait_slot.get(), time.monotonic() + 0.3
    is_shown = size > LARGE_TEXT_BYTES
    if is_shown:
        bar.progress(0, "Reading the text…")

    def progress(done: int, total: int) -> None:
        nonlocal due, is_shown
        if time.monotonic() > due:
            due, is_shown = time.monotonic() + 0.2, True
            bar.progress(min(1, done / total), label.format(done=f"{done:,}", total=f"{total:,}"))

    try:
        yield progress
    finally:
        if is_shown:  # each message costs as much as an element
            bar.empty()
