"""Files in and out."""

import mimetypes
import re
import secrets
import threading
from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.media_file_storage import MediaFileKind

from bpe.app.server.limits import MB
from bpe.app.server.session import guarded

HELD_SECONDS = 20


def take_upload(
    label: str, name: str, use: Callable[[str, bytes], object], most_bytes: int | None = None
) -> None:
    """A fresh key empties the widget, so it never shows a file that is no longer in use."""
    serial = st.session_state.setdefault(f"{name}_serial", 0)
    key = f"{name}_{serial}"

    def uploaded() -> None:
        if file := st.session_state[key]:
            st.session_state[f"{name}_serial"] = serial + 1
            use(file.name, file.getvalue())

    # No `type` list: the browser would refuse a PDF without saying what to do instead.
    megabytes = most_bytes and most_bytes // MB
    st.file_uploader(label, key=key, on_change=guarded(uploaded), max_upload_size=megabytes)


def download(
    filename: str, content: Callable[[], str | bytes], label: str | None = None, **options: Any
) -> None:
    """The content is made only on a click, which web/page.js holds back until edits are in.

    It finds the button again by its key, so that must not change with the edit.
    """
    name = re.sub(r"[\W\d]+", "_", options.pop("key", filename))
    mimetype = mimetypes.guess_type(filename)[0] or "application/octet-stream"
    st.download_button(
        label or f"Download {filename}",
        lambda: held_for_fetching(content(), filename, mimetype),
        filename,
        mimetype,
        key=f"download_{name}",
        on_click="ignore",
        icon=":material/download:",
        **options,
    )


def held_for_fetching(content: str | bytes, filename: str, mimetype: str) -> bytes:
    """Streamlit deletes a file made on a click once any two reruns have ended, fetched or not.

    In a class that is a matter of milliseconds. So a made-up session holds the file a while.
    """
    data = content.encode() if isinstance(content, str) else content
    files: Any = Runtime.instance().media_file_mgr
    holder = secrets.token_hex(8)
    with files._lock:
        file = files._storage.load_and_get_id(data, mimetype, MediaFileKind.DOWNLOADABLE, filename)
        files._files_by_session_and_coord[holder][""] = file
    release = threading.Timer(HELD_SECONDS, files.clear_session_refs, [holder])
    release.daemon = True
    release.start()
    return data
