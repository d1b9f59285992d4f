"""The visitor's workspace, from the address and the browser's storage and back to both."""

from contextlib import suppress
from dataclasses import dataclass, field

import streamlit as st

from bpe.errors import InputError
from bpe.settings import with_changes
from bpe_explorer.corpus import links
from bpe_explorer.corpus.choices import Choices
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.server import limits
from bpe_explorer.server.cache import digest
from bpe_explorer.server.page import Request, Text, exchange
from bpe_explorer.server.scheduling import wait_at_the_door
from bpe_explorer.server.session import browser_stored, guarded, session
from bpe_explorer.server.widgets import renew_widget

# The browser sends a box's text back with every rerun, so a longer corpus is kept out of it.
LONGEST_IN_BOX = 20_000


@dataclass
class Unlinked:
    """What the address cannot tell of a workspace."""

    made_for: str = ""  # a digest of the scene that all this is about
    choices: Choices = field(default_factory=Choices)
    origin: str = ""  # of the corpus
    views: dict[str, links.Parameters] = field(default_factory=dict)  # by page
    awaited: dict[str, links.Parameters] = field(default_factory=dict)


def open_workspace(page: str) -> Workspace:
    """Return the visitor's workspace, turned to this page. A new session reads its address."""
    address = st.query_params.to_dict()
    if "workspace" not in st.session_state:
        wait_at_the_door()
        try:
            st.session_state["workspace"] = Workspace(address, page)
        except InputError as error:
            session().message = f"This is the default example, as the link did not open: {error}"
            st.session_state["workspace"] = Workspace(page=page)
    space = workspace()
    if space.page != page:
        space.turn_to(page, address)
    return space


def workspace() -> Workspace:
    space: Workspace = st.session_state["workspace"]
    return space


def fits_the_box(corpus: Corpus) -> bool:
    return corpus.characters <= LONGEST_IN_BOX and "\r" not in corpus.text


def synchronize(space: Workspace) -> bool:
    """Take what the browser sent, and tell it what to keep. False while a text is on its way."""

    def use_paste(text: str | None) -> None:
        if text is None:
            raise limits.too_large("That paste is too large")
        space.use_corpus(Corpus(text))  # which refuses a lone surrogate, whichever box it was for
        renew_widget("corpus")

    def request() -> Request:
        scene, corpus = space.scene, space.scene.corpus
        if space.remark:
            session().say(space.remark)
            space.remark = ""
        session().stored_states[Unlinked.__name__] = Unlinked(
            _digest_of(space), space.choices, corpus.origin, space.written_views(), space.awaited
        )
        parameters = space.link()
        texts = []
        if corpus.size and (key := parameters.get("stored")):
            texts.append(Text("stored", key, lambda: corpus.text))
        if (trial := scene.text) and (key := parameters.get("stored_text")):
            texts.append(Text("stored_text", key, lambda: trial))
        return Request(
            address=parameters,  # the address bar is always a share link
            wanted=[key for key in (scene.missing_corpus, scene.missing_text) if key],
            texts=texts,
            longest_in_box=LONGEST_IN_BOX,
            paste_replaces=bool(corpus.example) or not fits_the_box(corpus),
        )

    return exchange(
        request,
        on_restore=lambda texts: _restore(space, texts),
        on_paste=lambda text: guarded(lambda: use_paste(text))(),
    )


def _digest_of(space: Workspace) -> str:
    return digest(str(space.scene.subjects()))


def _restore(space: Workspace, texts: dict[str, str]) -> None:
    by_key = {links.storage_key(digest(text)): text for text in texts.values()}
    with suppress(InputError):
        if text := by_key.get(space.scene.missing_corpus):
            space.restore(corpus=Corpus(text), missing_corpus="")
        if text := by_key.get(space.scene.missing_text):
            limits.check_trial_text(text)
            space.restore(text=text, missing_text="")
    if space.scene.missing_text:
        space.restore(missing_text="")
        session().message = (
            "This link lacks its text to encode, which was too long for an address. "
            "Paste that text again."
        )
    stored = browser_stored(Unlinked)
    if stored.made_for == _digest_of(space):  # or else another link was opened
        with suppress(InputError, TypeError):
            with_changes(space.scene.settings, **stored.choices.settings)
            linked = {page for page, view in space.written_views().items() if view} | {space.page}
            space.open_views({page: stored.views[page] for page in stored.views.keys() - linked})
            space.choices, space.awaited = stored.choices, stored.awaited
            if not (corpus := space.scene.corpus).example:
                space.restore(corpus=Corpus(corpus.text, stored.origin[:200]))
