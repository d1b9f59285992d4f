"""One visitor's corpus, settings and step. Widgets show this state; they do not own it."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from bpe.app.corpus import links
from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.examples import EXAMPLES
from bpe.app.corpus.links import Scene
from bpe.app.corpus.runs import run_key, train_shared
from bpe.app.server import limits
from bpe.app.server.progress import progress_bar
from bpe.app.server.session import session
from bpe.app.stepper.walk import Run
from bpe.errors import InputError
from bpe.settings import Settings


@dataclass
class Workspace:
    scene: Scene = field(default_factory=Scene)
    _run: Run | None = None  # kept here, so that no eviction makes a page change retrain
    awaits_corpus: bool = False  # after a reload, for one that was too long for the address
    replaced: tuple[Corpus, Settings] | None = None  # the visitor's own corpus before this one

    def adopt(self, corpus: Corpus, settings: Settings) -> None:
        """Switch to this corpus and these settings, or raise and keep the earlier ones."""
        scene = self.scene
        if (corpus.text, settings) != (scene.corpus.text, scene.settings):
            limits.check_training(corpus.text, settings)
            if not self.awaits_corpus:
                scene.step = scene.encoding_step = 0
                scene.first_merges = None
            self.awaits_corpus = False
        if corpus.text != scene.corpus.text and scene.corpus.text and not scene.corpus.example:
            self.replaced = scene.corpus, scene.settings
        scene.corpus, scene.settings = corpus, settings

    def use_corpus(self, corpus: Corpus) -> None:
        self.adopt(corpus, self.scene.settings)

    def use_example(self, name: str | None) -> None:
        if name is None:  # the box was cleared
            return
        self.adopt(Corpus.from_example(name), EXAMPLES[name].settings)
        self.scene.text = None

    def change_settings(self, **changes: Any) -> None:
        self.adopt(self.scene.corpus, links.with_changes(self.scene.settings, **changes))

    def run(self) -> Run:
        corpus, settings = self.scene.corpus, self.scene.settings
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
        session().message = f"This is the default example, as the link did not open: {error}"
        return Workspace()
    if parameters.get("corpus") == links.LEFT_OUT:
        opened.awaits_corpus = True
        session().message = (
            "That corpus was too long to keep in the address. "
            "Paste or upload it again: the settings and the step are as they were."
        )
    if opened.scene.tokenizer == "uploaded":
        opened.scene.tokenizer = "mine"
        session().message = "An address cannot hold an uploaded tokenizer. Open its file again."
    return opened


def show_in_address(scene: Scene) -> None:
    """Keeps the address bar a share link, so that a reload loses nothing."""
    parameters = links.to_parameters(scene)
    if st.query_params.to_dict() != parameters:
        st.query_params.from_dict(parameters)


def train_with_progress(corpus: Corpus, settings: Settings) -> Run:
    with progress_bar("Training: merge {done} of up to {total}", corpus.size) as progress:
        return train_shared(corpus, settings, progress)
