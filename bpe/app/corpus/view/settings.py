"""Widgets for the settings."""

from typing import Any

import streamlit as st

from bpe.alphabet import Alphabet
from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.workspace import Workspace
from bpe.app.server import limits
from bpe.app.server.cache import remember
from bpe.app.server.messages import quiet
from bpe.app.server.session import guarded
from bpe.app.server.widgets import showing, showing_number
from bpe.app.stepper.notation import visible
from bpe.app.stepper.wording import BASE_NAMES, SPLIT_NAMES, TIE_NAMES
from bpe.errors import InputError
from bpe.settings import Settings
from bpe.split import split_words

SHORT_SPLIT_NAMES = {"words": "no whitespace", "none": "no split"}


def summary(settings: Settings) -> str:
    """What differs from the defaults, or nothing."""
    words = {
        "base": BASE_NAMES[settings.base].lower(),
        "split": SHORT_SPLIT_NAMES.get(settings.split, SPLIT_NAMES[settings.split]),
        "end_of_word": f"marker {visible(settings.end_of_word)}",
        "lowercase": "lowercased",
        "strip_punctuation": "no punctuation",
        "ties": f"ties: {TIE_NAMES[settings.ties].lower()}",
        "min_count": f"minimum count {settings.min_count:,}",
    }
    usual = Settings()
    return ", ".join(
        text for name, text in words.items() if getattr(settings, name) != getattr(usual, name)
    )


def _setting(space: Workspace, name: str) -> dict[str, Any]:
    value = getattr(space.scene.settings, name)
    show = showing_number if type(value) is int else showing
    return show(name, value, lambda changed: space.change_settings(**{name: changed}))


def _length_form(space: Workspace) -> None:
    settings = space.scene.settings
    base = _base_size(space.scene.corpus, settings)

    def set_vocabulary(size: int) -> None:
        if size < base:
            raise InputError(f"The vocabulary starts at {base:,} base symbols. Ask for more.")
        space.change_settings(max_merges=size - base)

    with st.container(gap="xxsmall"):
        st.number_input("Merges, at most", min_value=0, **_setting(space, "max_merges"))
        st.caption(f"The app takes up to {limits.MERGES:,}.")
    with st.container(gap="xxsmall"):
        size = showing_number("vocab_size", base + settings.max_merges, set_vocabulary)
        st.number_input("Or as a vocabulary size", min_value=0, **size)
        st.caption(f"{base:,} base symbols, and a token for each merge.")


@remember
def _base_size(corpus: Corpus, settings: Settings) -> int:
    words = split_words(corpus.text, settings) if settings.base == "chars" else []
    return len(Alphabet.for_words(words, settings))


def settings_form(space: Workspace) -> None:
    grid = st.grid(2, min_column_width=260, width=600, gap="small")
    with grid:
        _length_form(space)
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
    with st.container(horizontal=True, vertical_alignment="center", width=600):
        st.button("Reset all to the defaults", on_click=guarded(space.reset_settings), size="small")
        if space.scene.corpus.example:
            quiet(f"Source: {space.scene.corpus.origin}")
