"""Uploading a text, and choosing its field and its encoding where there is a choice."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from bpe.errors import InputError
from bpe_explorer.corpus.archives import File
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.text_file import ENCODING_CHOICES, WHOLE_FILE, Upload, field_title
from bpe_explorer.server.files import take_upload
from bpe_explorer.server.limits import CORPUS_BYTES, MB
from bpe_explorer.server.messages import pieces, quiet
from bpe_explorer.server.widgets import bind_widget

Use = Callable[[Corpus], object]


def text_upload(name: str, use: Use, most_bytes: int = CORPUS_BYTES) -> None:
    """Take the text of one file or of several."""

    def uploaded(files: list[File]) -> None:
        st.session_state.pop(f"{name}_upload", None)
        _take(Upload(files, most_bytes), name, use)

    label = f"Upload up to {most_bytes // MB} MB of text, JSON Lines, JSON, CSV, TSV, ZIP or gzip."
    take_upload(label, name, uploaded, most_bytes, several=True)
    _choices(name, use)


def table_upload(label: str, name: str, use: Use, most_bytes: int) -> None:
    """Take one file as it is written, for a caller that reads its columns."""

    def uploaded(filename: str, data: bytes) -> None:
        st.session_state.pop(f"{name}_upload", None)
        upload = Upload([(filename, data)], most_bytes, WHOLE_FILE)
        if len(upload.files) > 1:
            raise InputError(f"{filename} holds several files. Upload only the one with the table.")
        _take(upload, name, use)

    take_upload(label, name, uploaded, most_bytes)
    _choices(name, use)


def _take(upload: Upload, name: str, use: Use) -> None:
    try:
        use(upload.read())
    finally:  # A refusal may be mended by another choice.
        if upload.fields or upload.has_other_encoding:
            st.session_state[f"{name}_upload"] = upload


def _choices(name: str, use: Use) -> None:
    if not (upload := st.session_state.get(f"{name}_upload")):
        return

    def choose(choice: str, value: str) -> None:
        setattr(upload, choice, value)
        use(upload.read())

    if upload.fields:
        st.selectbox(
            "Which field holds the text?",
            upload.fields,
            format_func=field_title,
            **bind_widget(f"{name}_field", upload.field, partial(choose, "field")),
        )
    filename, encoding, line = upload.sample or ("", None, "")
    if encoding:
        title = ENCODING_CHOICES[encoding]
        quiet(f"{filename} was read as {title}. If this line looks wrong, choose again:")
        pieces([line])
    if upload.has_other_encoding:
        st.selectbox(
            "Encoding",
            list(ENCODING_CHOICES),
            format_func=ENCODING_CHOICES.__getitem__,
            placeholder="Choose the file's encoding",
            **bind_widget(f"{name}_encoding", encoding, partial(choose, "encoding")),
        )
