"""Tokenizers by name, for any page: those that are listed, and those that a visitor opened."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from bpe.errors import InputError
from bpe_explorer.corpus.scene import MINE
from bpe_explorer.picker import published
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.loss import in_a_list
from bpe_explorer.picker.names import SHARED_WITH, UPLOADED, label_of
from bpe_explorer.picker.uploads import Upload, uploaded
from bpe_explorer.server.limits import MB, MODEL_BYTES
from bpe_explorer.server.messages import notice
from bpe_explorer.server.published import OFFERS
from bpe_explorer.server.session import browser_stored
from bpe_explorer.server.widgets import bind_widget, renew_widget

MOST_OPENED = 4


@dataclass
class Opened:
    names: list[str] = field(default_factory=list)  # the latest last
    upload: Upload | None = None

    def add(self, name: str) -> None:
        if name not in self.names:
            self.names = [*self.names, name][-MOST_OPENED:]


def offered_names(*also: str) -> list[str]:
    opened = browser_stored(Opened)
    upload = [UPLOADED] if opened.upload else []
    return list(dict.fromkeys([*OFFERS, *opened.names[-MOST_OPENED:], *upload, *also]))


def option_titles(with_source: bool = True) -> Callable[[str], str]:
    """Make the function that writes each name in a list of options."""
    upload = browser_stored(Opened).upload
    titles = {MINE: "My tokenizer", UPLOADED: f"File: {upload.filename}" if upload else "A file"}
    for name, (label, algorithm, source) in OFFERS.items():
        origin = f" · {source}" if with_source else ""
        titles[name] = f"{label} · {algorithm}{origin}{SHARED_WITH.get(name, '')}"
    return lambda name: titles.get(name, name)


def bind_names(widget: str, value: object, commit: Callable[[Any], object]) -> dict[str, Any]:
    """Do what `bind_widget` does for a list of tokenizers.

    In such a list, a browser would keep a file's former title.
    """
    title, key = option_titles()(UPLOADED), f"file_title_in_{widget}"
    if st.session_state.get(key, title) != title:
        renew_widget(widget)
    st.session_state[key] = title
    return bind_widget(widget, value, commit)


def open_one(name: str) -> Handle | None:
    """Open a tokenizer by its name, or say why it does not open and return None."""
    return next(iter(open_all([name])), None)


def open_all(names: Iterable[str]) -> list[Handle]:
    """Open the named tokenizers, and say in one line why any do not open."""
    outcomes = {name: _upload() if name == UPLOADED else published.known(name) for name in names}
    waiting = [name for name, outcome in outcomes.items() if not outcome]
    # Side by side, so that an unreachable hub costs one wait.
    with st.spinner("Opening the tokenizer…"), ThreadPoolExecutor(8) as pool:
        outcomes.update(zip(waiting, pool.map(published.attempt, waiting), strict=True))
        handles = [each for each in outcomes.values() if isinstance(each, Handle)]
        needed = sum(map(Handle.weight, handles))  # which reads a model that is not in memory
    if refusals := {name: why for name, why in outcomes.items() if isinstance(why, str)}:
        first, *others = refusals
        also = f" This also leaves out {in_a_list(map(label_of, others))}." if others else ""
        notice(refusals[first] + also)
    return _those_that_fit(handles, needed)


def _those_that_fit(handles: list[Handle], needed: int) -> list[Handle]:
    """Leave out the largest models until the rest fit in memory, and say which to drop."""
    fitting, dropped = sorted(handles, key=Handle.weight), []
    while len(fitting) > 1 and sum(map(Handle.weight, fitting)) > MODEL_BYTES:
        dropped.append(fitting.pop().label)
    if dropped:
        notice(
            f"These tokenizers need {needed // MB:,} MB together, which is more than the app has "
            f"for them. This leaves out {in_a_list(dropped)}. Remove that, or some of the others."
        )
    return [each for each in handles if each in fitting]


def _upload() -> Handle | str:
    try:
        return uploaded(browser_stored(Opened).upload)
    except InputError as error:
        return str(error)
