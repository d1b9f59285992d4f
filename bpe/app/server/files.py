"""Files in and out."""

import mimetypes
from collections.abc import Callable
from typing import Any

import streamlit as st

from bpe.app.server.session import guarded


def take_upload(label: str, name: str, use: Callable[[str, bytes], object]) -> None:
    """A fresh key empties the widget, so it never shows a file that is no longer in use."""
    serial = st.session_state.setdefault(f"{name}_serial", 0)
    key = f"{name}_{serial}"

    def uploaded() -> None:
        if file := st.session_state[key]:
            st.session_state[f"{name}_serial"] = serial + 1
            use(file.name, file.getvalue())

    # No `type` list: the browser would refuse a PDF without saying what to do instead.
    st.file_uploader(label, key=key, on_change=guarded(uploaded))


def download(
    filename: str, content: Callable[[], str | bytes], label: str | None = None, **options: Any
) -> None:
    """The content is made only on a click."""
    st.download_button(
        label or f"Download {filename}",
        content,
        filename,
        mimetypes.guess_type(filename)[0] or "application/octet-stream",
        on_click="ignore",
        icon=":material/download:",
        **options,
    )
