"""Opening a tokenizer that is not listed: by its name on the hub, or from a file."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import streamlit as st

from bpe.errors import InputError
from bpe.formats.files import LARGEST_FILE
from bpe_explorer.picker import published, uploads
from bpe_explorer.picker.names import UPLOADED
from bpe_explorer.picker.view.models import Opened
from bpe_explorer.server.files import Files, take_upload
from bpe_explorer.server.messages import quiet
from bpe_explorer.server.session import browser_stored, guarded
from bpe_explorer.server.widgets import bind_widget

WIDTH = 440
PATTERN_TITLES = {
    "gpt2": "gpt2: GPT-2, Whisper",
    "gpt4": "gpt4: GPT-4, Llama 3",
    "gpt4o": "gpt4o: GPT-4o, Llama 4",
    "space": "space: this app's default",
    "none": "none: the text is not split, as in this app's SuperBPE",
}


@dataclass
class OpeningForm:
    name: str = ""


def opening_form(switch: Callable[[str], None]) -> None:
    form, opened = browser_stored(OpeningForm), browser_stored(Opened)

    def use_name(typed: str) -> None:
        form.name = typed
        if not typed.strip():
            return
        with st.spinner("Opening the model…"):
            chosen = published.open_by_name(typed.strip())
        form.name = ""
        opened.add(chosen.name)
        switch(chosen.name)

    def use_file(files: Files) -> None:
        with st.spinner("Reading the file…"):
            opened.upload = uploads.store(*files[0])
        opened.add(UPLOADED)
        switch(UPLOADED)

    with st.container(width=WIDTH):
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xxsmall"):
            st.text_input(
                "A model's name on the Hugging Face hub",
                placeholder="google/flan-t5-small",
                **bind_widget("hub_name", form.name, use_name),
            )
            st.button("Fetch", on_click=guarded(lambda: use_name(form.name)))
        take_upload(
            "Or a file: one saved here, a tokenizer.json, or a tiktoken rank file",
            "tokenizer_file",
            use_file,
            LARGEST_FILE,
        )


def ask_for_pattern() -> None:
    """Say which rank file an upload is, or else ask for its pattern and keep that in view."""
    opened = browser_stored(Opened)
    if not (upload := opened.upload):
        return
    if upload.recognized_as:
        quiet(f"This is the rank file of {upload.recognized_as}, so its pattern is known.")
    if upload.pattern is None:
        return

    def use(pattern: str) -> None:
        uploads.uploaded(changed := replace(upload, pattern=pattern))
        opened.upload = changed

    st.selectbox(
        "The pattern that splits text into words for this rank file",
        list(dict.fromkeys([*PATTERN_TITLES, upload.pattern or "gpt2"])),
        index=None,
        format_func=lambda name: PATTERN_TITLES.get(name, name),
        placeholder="Choose one, or type a name or a regular expression",
        accept_new_options=True,
        width=520,
        **bind_widget(f"pattern_{upload.digest}", upload.pattern or None, use),
    )
    if not upload.pattern:
        raise InputError("A rank file does not hold its pattern, and the tokens depend on it.")
