"""Uploading a text, and choosing its encoding where that is in doubt."""

from collections.abc import Callable

import streamlit as st

from bpe.errors import InputError
from bpe.text.reading import ENCODINGS
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.text_file import TextFile
from bpe_explorer.server.files import take_upload
from bpe_explorer.server.limits import CORPUS_BYTES
from bpe_explorer.server.messages import pieces, quiet
from bpe_explorer.server.widgets import bind_widget


def text_upload(name: str, use: Callable[[Corpus], object], most_bytes: int = CORPUS_BYTES) -> None:
    state, slot = st.session_state, f"{name}_upload"

    def uploaded(filename: str, data: bytes) -> None:
        state.pop(slot, None)
        if not data.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe"):  # a byte order mark alone is no text
            raise InputError(f"{filename} is empty, so nothing was changed.")
        file = state[slot] = TextFile(filename, data)
        use(file.read())
        if file.encoding == "utf-8":
            del state[slot]  # nothing to choose, so its bytes need not stay

    label = "A plain text file. From a PDF or a Word file, paste the text instead."
    take_upload(label, name, uploaded, most_bytes)
    if file := state.get(slot):
        _encoding_choice(file, name, use)


def _encoding_choice(file: TextFile, name: str, use: Callable[[Corpus], object]) -> None:
    if file.encoding:
        quiet(
            f"{file.name} was read as {file.encoding_name}. If this line looks wrong, choose again:"
        )
        pieces([file.sample])
    st.selectbox(
        "Encoding",
        list(ENCODINGS),
        index=None,
        required=True,
        format_func=ENCODINGS.__getitem__,
        placeholder="Choose the file's encoding",
        **bind_widget(f"{name}_encoding", file.encoding, lambda encoding: use(file.read(encoding))),
    )
