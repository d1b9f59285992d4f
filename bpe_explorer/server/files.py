"""Files in and out."""

import mimetypes
import re
from collections.abc import Callable
from typing import Any

import streamlit as st

from bpe_explorer.server.limits import MB
from bpe_explorer.server.session import guarded

Files = list[tuple[str, bytes]]  # each with its name


def take_upload(
    label: str, name: str, use: Callable[[Files], object], most_bytes: int, several: bool = False
) -> None:
    """Draw an uploader for one file or for several.

    A fresh key empties the widget, so it never shows a file that is no longer in use.
    """
    serial = st.session_state.setdefault(f"{name}_serial", 0)
    key = f"{name}_{serial}"

    def uploaded() -> None:
        if chosen := st.session_state[key]:
            st.session_state[f"{name}_serial"] = serial + 1
            use([(file.name, file.getvalue()) for file in (chosen if several else [chosen])])

    # No `type` list: the browser would refuse a PDF without saying what to do instead.
    st.file_uploader(
        label,
        accept_multiple_files=several,
        key=key,
        on_change=guarded(uploaded),
        # Of several, the browser would leave out a large one and send the rest, so `use` checks.
        max_upload_size=None if several else most_bytes // MB,
    )
    if several:  # The limit that it would state is the server's.
        hint = f".st-key-{key} [data-testid=stFileUploaderDropzoneInstructions]"
        st.html(f"<style>{hint} {{ display: none; }}</style>")


def download(filename: str, content: str | bytes, label: str | None = None, **options: Any) -> None:
    """Offer a file. web/downloads.js holds a click back until the server has seen every edit.

    It finds the button again by its key, so that must not change with the edit. The content is
    made beforehand: Streamlit deletes a file made on a click once any two reruns have ended,
    fetched or not, which in a class is a matter of milliseconds.
    """
    name = re.sub(r"[\W\d]+", "_", options.pop("key", filename))
    mimetype = mimetypes.guess_type(filename)[0] or "application/octet-stream"
    st.download_button(
        label or f"Download {filename}",
        content,
        filename,
        mimetype,
        key=f"download_{name}",
        on_click="ignore",
        icon=":material/download:",
        **options,
    )
