"""Uploading a text, and choosing its field and its encoding where there is a choice."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from bpe.errors import InputError
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.text_file import ENCODING_CHOICES, WHOLE_FILE, Upload, field_title
from bpe_explorer.server.files import Files, take_upload
from bpe_explorer.server.limits import CORPUS_BYTES, MB
from bpe_explorer.server.messages import pieces, quiet
from bpe_explorer.server.widgets import bind_widget

Use = Callable[[Corpus], object]


def text_upload(name: str, use: Use, most_bytes: int = CORPUS_BYTES, table_label: str = "") -> None:
    """Take the text of one file or of several.

    With a `table_label`, take one file as it is written, for a caller that reads its columns.
    """
    label = f"Upload up to {most_bytes // MB} MB of text, JSON Lines, JSON, CSV, TSV, ZIP or gzip."
    is_table = bool(table_label)

    def uploaded(files: Files) -> None:
        st.session_state.pop(f"{name}_upload", None)
        new = Upload(files, most_bytes, WHOLE_FILE if is_table else None)
        if is_table and len(new.files) > 1:
            raise InputError(f"{new.name} holds several files. Upload only the one with the table.")
        try:
            use(new.read())
        finally:  # A refusal may be mended by another choice.
            if new.fields or new.has_other_encoding:
                st.session_state[f"{name}_upload"] = new

    take_upload(table_label or label, name, uploaded, most_bytes, several=not is_table)
    if upload := st.session_state.get(f"{name}_upload"):
        _choices(upload, name, use)


def _choices(upload: Upload, name: str, use: Use) -> None:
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
