"""The visitor's workspace, from the address and the browser's storage and back to both."""

from contextlib import suppress

import streamlit as st

from bpe.errors import InputError
from bpe.settings import with_changes
from bpe_explorer.corpus import links
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.scene import Scene
from bpe_explorer.corpus.training import check_corpus, run_key
from bpe_explorer.corpus.workspace import Choices, Workspace
from bpe_explorer.server import limits
from bpe_explorer.server.cache import digest
from bpe_explorer.server.page import Request, Text, exchange
from bpe_explorer.server.session import browser_stored, guarded, session
from bpe_explorer.server.widgets import renew_widget

# The browser sends a box's text back with every rerun, so a longer corpus is kept out of it.
LONGEST_IN_BOX = 20_000
STEPS = ("step", "encoding_step", "lesson_step")


def workspace() -> Workspace:
    current = session()
    if "workspace" not in st.session_state:
        parameters = st.query_params.to_dict()
        try:
            scene = links.from_parameters(parameters)
        except InputError as error:
            current.message = f"This is the default example, as the link did not open: {error}"
            scene, parameters = Scene(), {}
        chosen = {name: value for name, value in vars(scene.settings).items() if name in parameters}
        st.session_state["workspace"] = Workspace(
            scene, Choices(chosen, course=scene.corpus.example)
        )
    space: Workspace = st.session_state["workspace"]
    return space


def fits_the_box(corpus: Corpus) -> bool:
    return corpus.characters <= LONGEST_IN_BOX and "\r" not in corpus.text


def synchronize(space: Workspace) -> bool:
    """Take what the browser sent, and tell it what to keep. False while a text is on its way."""
    scene = space.scene

    def use_paste(text: str | None) -> None:
        if text is None:
            raise limits.too_large("That paste is too large")
        space.use_corpus(Corpus(text))  # which refuses a lone surrogate, whichever box it was for
        renew_widget("corpus")

    def request() -> Request:
        corpus, choices = scene.corpus, space.choices
        if space.remark:
            session().message, session().message_place, space.remark = space.remark, "", ""
        choices.origin, choices.made_for = corpus.origin, run_key(corpus, scene.settings)
        session().stored_states["Choices"] = choices
        parameters = links.to_parameters(scene)
        if st.query_params.to_dict() != parameters:  # the address bar is always a share link
            st.query_params.from_dict(parameters)
        texts = []
        if corpus.size and (key := parameters.get("stored")):
            texts.append(Text("stored", key, lambda: corpus.text))
        if (trial := scene.text) and (key := parameters.get("stored_text")):
            texts.append(Text("stored_text", key, lambda: trial))
        return Request(
            wanted=[key for key in (scene.missing_corpus, scene.missing_text) if key],
            texts=texts,
            longest_in_box=LONGEST_IN_BOX,
            paste_replaces=bool(corpus.example) or not fits_the_box(corpus),
        )

    _take_steps_from_history(scene)
    return exchange(
        request,
        on_restore=lambda texts: _restore(space, texts),
        on_paste=lambda text: guarded(lambda: use_paste(text))(),
    )


def _take_steps_from_history(scene: Scene) -> None:
    """After Back or Forward, take a step that only that page's address knew of.

    A stepper writes its step into the address without telling the server, and a reload on
    another page then starts a session that has never heard of it.
    """
    state, page = st.session_state, session().page
    has_changed_page, state["addressed_page"] = state.get("addressed_page", page) != page, page
    if not has_changed_page:
        return
    ours, theirs = links.to_parameters(scene), st.query_params.to_dict()
    steps = {name: theirs.pop(name) for name in STEPS if name in theirs and name not in ours}
    if theirs == ours:
        with suppress(InputError):
            vars(scene).update({name: links.read_value(name, steps[name]) for name in steps})


def _restore(space: Workspace, texts: dict[str, str]) -> None:
    scene = space.scene
    by_key = {links.storage_key(digest(text)): text for text in texts.values()}
    with suppress(InputError):
        if text := by_key.get(scene.missing_corpus):
            corpus = Corpus(text)
            check_corpus(corpus, scene.settings)
            scene.corpus, scene.missing_corpus = corpus, ""
        if text := by_key.get(scene.missing_text):
            limits.check_trial_text(text)
            scene.text, scene.missing_text = text, ""
    if scene.missing_text:
        scene.missing_text = ""
        session().message = (
            "This link lacks its text to encode, which was too long for an address. "
            "Paste that text again."
        )
    stored = browser_stored(Choices)
    if stored.made_for == run_key(scene.corpus, scene.settings):  # or another link was opened
        with suppress(InputError, TypeError):
            with_changes(with_changes(scene.settings, **stored.settings), **stored.table)
            space.choices = stored
            if not scene.corpus.example:
                scene.corpus = Corpus(scene.corpus.text, stored.origin[:200])
