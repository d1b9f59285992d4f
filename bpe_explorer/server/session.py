"""What the server knows of one visitor."""

import secrets
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st
from msgspec import DecodeError, json

from bpe.errors import InputError

T = TypeVar("T")


@dataclass
class Session:
    name: str = field(default_factory=lambda: secrets.token_hex(4))
    page: str = ""
    message: str | None = None  # why the last input was refused
    message_place: str = ""  # the popover that it came from, if any
    last_widget: str = ""  # that the visitor changed
    widget_pages: dict[str, str] = field(default_factory=dict)  # where each was last shown
    renewals: Counter[str] = field(default_factory=Counter)  # of each widget
    stored_states: dict[str, Any] = field(default_factory=dict)  # by the name of its class
    restored: dict[str, str] = field(default_factory=dict)  # as JSON, until its page asks for it
    is_restored: bool = False
    sendings: dict[str, int] = field(default_factory=dict)  # of each text for the browser to keep
    pasted: str = ""  # the digest of the text that the browser last sent whole
    ping: float = 0  # the browser's latest


def session() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    current: Session = st.session_state["session"]
    return current


def browser_stored(kind: type[T]) -> T:
    """Return this visitor's one instance of a dataclass, which outlasts reloads and restarts.

    The browser stores it as JSON, so its fields have defaults and types that msgspec can read.
    Change it in callbacks, since it is sent before the page runs.
    """
    current, name = session(), kind.__name__
    if name in current.restored:
        with suppress(DecodeError, InputError):  # another release may have stored it
            current.stored_states[name] = json.decode(current.restored.pop(name), type=kind)
    if name not in current.stored_states:
        current.stored_states[name] = kind()
    instance: T = current.stored_states[name]
    return instance


def guarded(action: Callable[[], object]) -> Callable[[], None]:
    """Wrap a callback, so that its refusal of bad input becomes a message near its control."""
    place = st.session_state.get("open_popover", "")

    def callback() -> None:
        current = session()
        current.message = None
        try:
            action()
        except InputError as error:
            current.message, current.message_place = str(error), place

    return callback
