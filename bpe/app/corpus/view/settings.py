"""Widgets for the settings."""

from typing import Any

import streamlit as st

from bpe.alphabet import Alphabet
from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.view.state import Workspace
from bpe.app.server import limits
from bpe.app.server.cache import remember
from bpe.app.server.session import guarded
from bpe.app.server.widgets import showing
from bpe.app.stepper.notation import visible
from bpe.app.stepper.wording import BASE_NAMES, SPLIT_NAMES, TIE_NAMES
from bpe.errors import InputError
from bpe.settings import Settings
from bpe.split import split_words


def summary(settings: Settings) -> str:
    parts = [f"Base: {BASE_NAMES[settings.base].lower()}", SPLIT_NAMES[settings.split]]
    if settings.end_of_word:
        parts.append(f"Marker {visible(settings.end_of_word)}")
    if settings.lowercase:
        parts.append("Lowercased")
    if settings.strip_punctuation:
        parts.append("No punctuation")
    return " · ".join([*parts, f"Ties: {TIE_NAMES[settings.ties].lower()}"])


def _setting(space: Workspace, name: str) -> dict[str, Any]:
    value = getattr(space.scene.settings, name)
    return showing(name, value, lambda changed: space.change_settings(**{name: changed}))


def length_form(space: Workspace) -> None:
    settings = space.scene.settings
    base = _base_size(space.scene.corpus, settings)

    def set_vocabulary(size: int) -> None:
        if size < base:
            raise InputError(f"The vocabulary starts at {base:,} base symbols. Ask for more.")
        space.change_settings(max_merges=size - base)

    st.number_input("Merges, at most", min_value=0, **_setting(space, "max_merges"))
    st.number_input(
        "Or as a vocabulary size",
        min_value=0,
        **showing("vocab_size", base + settings.max_merges, set_vocabulary),
    )
    st.caption(f"{base:,} base symbols, and one token for each of up to {limits.MERGES:,} merges.")


@remember
def _base_size(corpus: Corpus, settings: Settings) -> int:
    words = split_words(corpus.text, settings) if settings.base == "chars" else []
    return len(Alphabet.for_words(words, settings))


def conventions_form(space: Workspace) -> None:
    grid = st.grid(2, min_column_width=260, width=600, gap="small")
    choices: dict[str, tuple[str, dict[Any, str], str]] = {
        "base": ("Base symbols", BASE_NAMES, "Bytes spell any text; characters, only those seen."),
        "split": ("Split", SPLIT_NAMES, "Merges never cross a split."),
        "ties": ("Ties", TIE_NAMES, "Which pair wins when counts are equal."),
    }
    for name, (label, names, help_line) in choices.items():
        with grid.container(gap="xxsmall"):
            st.selectbox(label, list(names), format_func=names.__getitem__, **_setting(space, name))
            st.caption(help_line)
    with grid.container(gap="xxsmall"):
        st.text_input(
            "End-of-word marker", placeholder="_ or </w>", **_setting(space, "end_of_word")
        )
        st.caption("A symbol after each word, in place of whitespace.")
    with grid.container(gap="xxsmall"):
        st.number_input("Minimum count", min_value=1, **_setting(space, "min_count"))
        st.caption("Stop when no pair occurs this often.")
    with grid.container(gap="xxsmall"):
        st.checkbox("Lowercase", **_setting(space, "lowercase"))
        st.caption("“The” and “the” become one word.")
        st.checkbox("Strip punctuation", **_setting(space, "strip_punctuation"))
        st.caption("Deleted before splitting, and lost for good.")
    reset = guarded(lambda: space.adopt(space.scene.corpus, Settings()))
    st.button("Reset all to the defaults", on_click=reset, size="small")
