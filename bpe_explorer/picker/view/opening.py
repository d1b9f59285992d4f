"""Opening a tokenizer that is not listed: by its name on the hub, or from a file."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import streamlit as st

from bpe.formats.files import LARGEST_FILE
from bpe_explorer.picker import hub_models, uploads
from bpe_explorer.picker.names import UPLOADED
from bpe_explorer.picker.view.models import Opened
from bpe_explorer.server.files import take_upload
from bpe_explorer.server.session import guarded, kept
from bpe_explorer.server.widgets import showing

WIDTH = 440
USUAL_PATTERN = "gpt4"


@dataclass
class OpeningForm:
    name: str = ""
    pattern: str = ""


def opening_form(switch: Callable[[str], None]) -> None:
    form, opened = kept(OpeningForm), kept(Opened)

    def use_name(typed: str) -> None:
        form.name = typed
        if not typed.strip():
            return
        with st.spinner("Opening from the Hugging Face hub…"):
            chosen = hub_models.open_by_name(typed.strip())
        form.name = ""
        opened.add(chosen.name)
        switch(chosen.name)

    def use_file(filename: str, data: bytes) -> None:
        with st.spinner("Reading the file…"):
            opened.upload = uploads.store(filename, data, form.pattern or USUAL_PATTERN)
        opened.add(UPLOADED)
        switch(UPLOADED)

    def use_pattern(typed: str) -> None:
        if opened.upload and opened.upload.pattern is not None:
            changed = replace(opened.upload, pattern=typed or USUAL_PATTERN)
            uploads.uploaded(changed).load()
            opened.upload = changed
        form.pattern = typed

    with st.container(width=WIDTH):
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xxsmall"):
            st.text_input(
                "A model's name on the Hugging Face hub",
                placeholder="google/flan-t5-small",
                **showing("hub_name", form.name, use_name),
            )
            st.button("Fetch", on_click=guarded(lambda: use_name(form.name)))
        take_upload(
            "Or a file: one saved here, a tokenizer.json, or a tiktoken rank file",
            "tokenizer_file",
            use_file,
            LARGEST_FILE,
        )
        st.text_input(
            "A rank file's split pattern",
            placeholder=f"{USUAL_PATTERN} (or gpt2, gpt4o, or a regular expression)",
            **showing("rank_pattern", form.pattern, use_pattern, keeps_refused=True),
        )
