"""One visitor's corpus, settings and step. Widgets show this state; they do not own it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from bpe.errors import InputError
from bpe.settings import Settings
from bpe.teach import limits, links
from bpe.teach.corpus import Corpus
from bpe.teach.examples import EXAMPLES
from bpe.teach.links import View
from bpe.teach.notation import Lexicon
from bpe.tokenizer import BPETokenizer
from bpe.ui.runs import Run, run_key, train_with_progress


@dataclass(frozen=True)
class Chosen:
    """A tokenizer to encode with, under a key that stands for it."""

    key: str
    tokenizer: BPETokenizer
    lexicon: Lexicon


@dataclass
class Workspace:
    view: View = field(default_factory=View)
    uploaded: Chosen | None = None
    encoding: Run | None = None
    message: str | None = None  # why the last input was refused
    _run: Run | None = None  # kept here, so that no eviction makes a page change retrain
    awaits_corpus: bool = False  # after a reload, for one that was too long for the address
    replaced: tuple[Corpus, Settings] | None = None  # the visitor's own corpus before this one
    renewals: Counter[str] = field(default_factory=Counter)  # of each widget
    page: str = ""

    def adopt(self, corpus: Corpus, settings: Settings) -> None:
        """Switch to this corpus and these settings, or raise and keep the earlier ones."""
        view = self.view
        if (corpus.text, settings) != (view.corpus.text, view.settings):
            limits.check_training(corpus.text, settings)
            if not self.awaits_corpus:
                view.step = view.encoding_step = 0
                view.first_merges = None
            self.awaits_corpus = False
        if corpus.text != view.corpus.text and view.corpus.text and not view.corpus.example:
            self.replaced = view.corpus, view.settings
        view.corpus, view.settings = corpus, settings

    def use_corpus(self, corpus: Corpus) -> None:
        self.adopt(corpus, self.view.settings)

    def use_example(self, name: str | None) -> None:
        if name is None:  # the box was cleared
            return
        self.adopt(Corpus.from_example(name), EXAMPLES[name].settings)
        self.view.text = None

    def change_settings(self, **changes: Any) -> None:
        self.adopt(self.view.corpus, links.with_changes(self.view.settings, **changes))

    def run(self) -> Run:
        corpus, settings = self.view.corpus, self.view.settings
        if not self._run or self._run.key != run_key(corpus, settings):
            self._run = None  # frees the earlier run first
            self._run = train_with_progress(corpus, settings)
        return self._run


def workspace() -> Workspace:
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = _from_address()
    current: Workspace = st.session_state["workspace"]
    return current


def _from_address() -> Workspace:
    parameters = st.query_params.to_dict()
    try:
        opened = Workspace(links.from_parameters(parameters))
    except InputError as error:
        return Workspace(message=f"This is the default example, as the link did not open: {error}")
    if parameters.get("corpus") == links.LEFT_OUT:
        opened.awaits_corpus = True
        opened.message = (
            "That corpus was too long to keep in the address. "
            "Paste or upload it again: the settings and the step are as they were."
        )
    if opened.view.tokenizer == "uploaded":
        opened.view.tokenizer = "mine"
        opened.message = "An address cannot hold an uploaded tokenizer. Open its file again."
    return opened


def show_in_address(view: View) -> None:
    """Keeps the address bar a share link, so that a reload loses nothing."""
    parameters = links.to_parameters(view)
    if st.query_params.to_dict() != parameters:
        st.query_params.from_dict(parameters)


def guarded(action: Callable[[], object]) -> Callable[[], None]:
    """A callback whose refusal of bad input becomes a message on the page."""

    def callback() -> None:
        workspace().message = None
        try:
            action()
        except InputError as error:
            workspace().message = str(error)

    return callback


def showing(name: str, value: object, commit: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that shows `value` and passes a change to `commit`."""
    state = st.session_state
    if state.get(_widget_key(name), value) != value:
        renew_widget(name)
    key = _widget_key(name)
    if key not in state:
        state[key] = value

    def changed() -> None:
        if key == _widget_key(name):
            guarded(lambda: commit(state[key]))()

    return {"key": key, "on_change": changed, "persist_state": "session"}


def renew_widget(name: str) -> None:
    """Swap a widget for a new one.

    Were only its value set, a message already on its way would bring the old value back, and
    that would pass for the visitor's choice.
    """
    key = _widget_key(name)
    st.session_state.pop(key, None)
    # If it has the focus, Streamlit shows the old one beside the new until the rerun ends.
    st.html(f"<style>.st-key-{key} {{ display: none; }}</style>")
    workspace().renewals[name] += 1


def _widget_key(name: str) -> str:
    return f"{name}{workspace().renewals[name] or ''}"


def showing_field(owner: object, name: str, key: str | None = None) -> dict[str, Any]:
    return showing(key or name, getattr(owner, name), partial(setattr, owner, name))
