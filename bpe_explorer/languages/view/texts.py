"""Bringing languages of one's own, each as a paste or a file."""

from functools import partial
from typing import Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe_explorer.corpus.view.text_file import text_upload
from bpe_explorer.languages.texts import ENGLISH, Language, ParallelTexts
from bpe_explorer.server.cache import digest
from bpe_explorer.server.limits import MB
from bpe_explorer.server.messages import quiet
from bpe_explorer.server.widgets import bind_widget, popover

EARLIER, CHOSEN = "languages_earlier", "languages_chosen"  # in the session's state


def edit_texts(texts: ParallelTexts, controls: DeltaGenerator) -> None:
    state, rows = st.session_state, texts.rows
    earlier = state.setdefault(EARLIER, [])
    name = state[CHOSEN] if state.get(CHOSEN) in rows else ENGLISH

    def add(typed: str) -> None:
        new = next((n for n in texts.rows if n.lower() == typed.strip().lower()), typed.strip())
        if new and new not in texts.rows:
            _change(texts, texts.with_language(Language(new)))
        state[CHOSEN] = new

    def undo() -> None:
        if earlier:
            texts.edited, state[CHOSEN] = earlier.pop()

    with controls:
        st.button("Remove all languages", on_click=_change, args=(texts, [Language(ENGLISH)]))
        st.button(
            "Back to the built-in texts",
            on_click=_change,
            args=(texts, None),
            disabled=not texts.edited,
        )
        st.button("Undo", icon=":material/undo:", on_click=undo, disabled=not earlier)
    quiet(f"Paste or upload the same passage in each language. {texts.provenance}")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        choose = partial(state.__setitem__, CHOSEN)
        st.selectbox(
            f"Language ({len(texts.passages)} of {len(rows)} have a passage)",
            list(rows),
            width=260,
            **bind_widget("edited_language", name, choose),
        )
        st.text_input(
            "Add a language",
            placeholder="Type its name, and press Enter",
            width=260,
            **bind_widget("new_language", "", add, keeps_refused=True),
        )
        others = [row for each, row in rows.items() if each != name]
        st.button(
            "Remove this language", on_click=_change, args=(texts, others), disabled=name == ENGLISH
        )
    left, right = st.columns(2)
    with left:
        _edit(texts, name, "passage", "Passage to measure")
    with right:
        _edit(texts, name, "training", "Other text to train on, for Training mix (optional)")


def _edit(
    texts: ParallelTexts, name: str, field: Literal["passage", "training"], label: str
) -> None:
    def use(text: str) -> None:
        language = texts.rows.get(name, Language())._replace(name=name, **{field: text})
        _change(texts, texts.with_language(language))

    key, text = f"{field}_{digest(name)}", getattr(texts.rows[name], field)
    st.text_area(label, height=280, **bind_widget(key, text, use, keeps_refused=True))
    upload = partial(text_upload, f"{key}_file", lambda file: use(file.text), MB)
    popover(f"Upload the {'passage' if field == 'passage' else 'training text'}", key, upload)


def _change(texts: ParallelTexts, rows: list[Language] | None) -> None:
    """Use these rows, or ours for None. Every change comes through here, so Undo has them all."""
    if rows != texts.edited:
        st.session_state[EARLIER].append((texts.edited, st.session_state.get(CHOSEN)))
        texts.edited = rows
