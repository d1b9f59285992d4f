"""The bar above the pages: the corpus, the settings and sharing."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal
from urllib.parse import urlencode

import streamlit as st

from bpe.app.corpus import links
from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.examples import EXAMPLES
from bpe.app.corpus.runs import train_shared
from bpe.app.corpus.view.settings import conventions_form, length_form, summary
from bpe.app.corpus.view.state import Workspace
from bpe.app.corpus.word_counts import read_word_counts
from bpe.app.server import limits
from bpe.app.server.files import download, take_upload
from bpe.app.server.messages import notice, quiet
from bpe.app.server.page import divert_pastes
from bpe.app.server.session import guarded
from bpe.app.server.widgets import renew_widget, showing
from bpe.app.stepper.offline import offline_copy
from bpe.app.stepper.wording import counted

# The browser sends a box's text back with every rerun, so a longer corpus is kept out of it.
LONGEST_IN_BOX = 20_000


def corpus_bar(space: Workspace) -> None:
    scene = space.scene
    box, choices = st.columns(2, gap="xsmall")
    with box:
        _paste_box(space)
    with choices.container(gap="xsmall"):
        with st.container(horizontal=True, gap="xsmall"):
            # Leaving the box commits its text, so the button need only be somewhere to click.
            st.button("Train")
            st.selectbox(
                "Example",
                list(EXAMPLES),
                index=None,
                required=True,
                format_func=lambda name: EXAMPLES[name].title,
                placeholder="Or pick an example",
                label_visibility="collapsed",
                **showing("example", scene.corpus.example, space.use_example),
            )
            _fold(f"Up to {counted(scene.settings.max_merges, 'merge')}", length_form, space, None)
        with st.container(horizontal=True, gap="xsmall"):
            with st.popover("Upload", size="small"):
                _upload(space)
            _fold("Word counts", _word_counts, space)
            _fold("Settings", conventions_form, space)
            _fold("Share link", _share, space)
            _offline_button(space, key="offline")
            if replaced := space.replaced:
                undo = guarded(lambda: space.adopt(*replaced))
                st.button("Undo", help="Back to your earlier corpus", on_click=undo, size="small")
    quiet(
        f"{scene.corpus.origin} · {counted(scene.corpus.size, 'byte')} · {summary(scene.settings)}"
    )


def _fold(
    label: str,
    content: Callable[[Workspace], None],
    space: Workspace,
    size: Literal["small"] | None = "small",
) -> None:
    """A popover that costs the server nothing while it is closed."""
    popover = st.popover(label, key=f"fold_{content.__name__}", on_change="rerun", size=size)
    if popover.open:
        with popover:
            content(space)


def _paste_box(space: Workspace) -> None:
    corpus = space.scene.corpus
    fits = len(corpus.text) <= LONGEST_IN_BOX and "\r" not in corpus.text
    placeholder = "Paste or type a corpus here, then press Train."
    if not fits:
        opening = " ".join(corpus.text[:90].split())
        placeholder = f"In use, but too long to edit here. Paste to replace it.\n{opening}…"

    def use(text: str) -> None:
        if fits or text.strip():  # a stray space must not replace a long corpus
            space.use_corpus(Corpus(text))

    st.container(key="corpus_box").text_area(
        "Corpus",
        height=80,
        placeholder=placeholder,
        label_visibility="collapsed",
        **showing("corpus", corpus.text if fits else "", use),
    )


def take_diverted_paste(space: Workspace) -> None:
    def use(text: str) -> None:
        space.use_corpus(Corpus(text))  # which refuses a lone surrogate, whichever box it was for
        renew_widget("corpus")

    divert_pastes(LONGEST_IN_BOX, lambda text: guarded(lambda: use(text))())


def _upload(space: Workspace) -> None:
    take_upload(
        f"A plain text file of up to {limits.CORPUS_BYTES // limits.MB} MB",
        "corpus_file",
        lambda name, data: space.use_corpus(Corpus.from_file(name, data)),
    )
    st.caption("UTF-8, UTF-16 or Windows-1252. From a PDF or a Word file, paste the text instead.")


def _word_counts(space: Workspace) -> None:
    def use_table() -> None:
        counts, marker = read_word_counts(st.session_state["word_counts"])
        usual = space.scene.settings
        settings = replace(usual, split="words", end_of_word=marker or usual.end_of_word)
        space.adopt(Corpus.from_counts(counts), settings)

    st.text_area(
        "A word and its count on each line",
        "low 5\nlower 2\nnewest 6\nwidest 3",
        height=150,
        key="word_counts",
        persist_state="session",
    )
    st.caption("As in textbooks, the words then stand alone: the split drops whitespace.")
    st.button("Use these words", on_click=guarded(use_table))


def _share(space: Workspace) -> None:
    parameters = links.to_parameters(space.scene)
    if parameters.get("corpus") == links.LEFT_OUT:
        notice("This corpus is too long for a link. Share the offline copy instead.")
        _offline_button(space, key="offline_instead")
        return
    st.caption("Reopens this page with the same corpus, settings and step.")
    st.code(f"{st.context.url or ''}?{urlencode(parameters)}", None, wrap_lines=True, width=330)
    if space.scene.text is not None and "text" not in parameters:
        notice("The text being encoded is too long for a link, and is left out.")
    if space.scene.tokenizer == "uploaded":
        notice("A link cannot carry an uploaded tokenizer. Send its file along.")


def _offline_button(space: Workspace, key: str) -> None:
    scene = space.scene
    download(
        "bpe-merges.html",
        lambda: offline_copy(train_shared(scene.corpus, scene.settings).walk, scene.step),
        "Offline copy",
        key=key,
        size="small",
    )
