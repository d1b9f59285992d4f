"""What the server knows of one visitor."""

import secrets
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import streamlit as st
from msgspec import DecodeError, json
from streamlit.runtime.scriptrunner import RerunException

from bpe.errors import InputError

T = TypeVar("T")

NOTHING_CHANGED = object()  # an action returns this to leave the last refusal on screen


@dataclass
class Session:
    name: str = field(default_factory=lambda: secrets.token_hex(4))
    page: str = ""  # its name in the address
    message: str | None = None  # why the last input was refused
    message_place: str = ""  # the popover that it came from, if any
    last_widget: str = ""  # that the visitor changed
    widget_pages: dict[str, str] = field(default_factory=dict)  # where each was last shown
    renewals: Counter[str] = field(default_factory=Counter)  # of each widget
    stored_states: dict[str, Any] = field(default_factory=dict)  # by name
    restored: dict[str, str] = field(default_factory=dict)  # as JSON, until its page asks for it
    is_restored: bool = False
    addressed_page: str | None = None  # whose address was last written
    browser_has: set[str] = field(default_factory=set)  # the keys of texts that it needs no more
    answered: int = 0  # the id of the browser's latest message
    framed_at: str = ""  # the app's address, if Streamlit would give that of a page around it

    def say(self, message: str, place: str = "") -> None:
        self.message, self.message_place = message, place


def session() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    current: Session = st.session_state["session"]
    return current


def browser_stored(kind: type[T], name: str = "") -> T:
    """Return this visitor's instance of a dataclass, by its name. It outlasts reloads and restarts.

    The browser stores it as JSON, so its fields have defaults and types that msgspec can read.
    Change it in callbacks, since it is sent before the page runs.
    """
    current, name = session(), name or kind.__name__
    if name in current.restored:
        with suppress(DecodeError, InputError):  # another release may have stored it
            current.stored_states[name] = json.decode(current.restored.pop(name), type=kind)
    if name not in current.stored_states:
        current.stored_states[name] = kind()
    instance: T = current.stored_states[name]
    return instance


def guarded(action: Callable[[], object]) -> Callable[[], None]:
    """Wrap a callback, so that its refusal of bad input becomes a message near its control."""
    return partial(_attempt, action, session(), st.session_state.get("open_popover", ""))


# As a closure that calls itself, this would keep a pasted text alive until the next collection.
def _attempt(action: Callable[[], object], current: Session, place: str) -> None:
    refusal, current.message = current.message, None
    try:
        if action() is NOTHING_CHANGED:
            current.message = refusal
    except InputError as error:
        current.say(str(error), place)
    except RerunException as rerun:
        # A newer request from the browser stops a callback at its next use of Streamlit, and
        # nothing would call it again. An action's own rerun brings no widgets.
        if rerun.rerun_data.widget_states is not None:
            current.message = refusal
            _attempt(action, current, place)
        raise
