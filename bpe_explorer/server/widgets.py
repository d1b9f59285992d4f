"""Widgets that show state and do not own it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from bpe.errors import InputError
from bpe_explorer.server.messages import notice
from bpe_explorer.server.session import NOTHING_CHANGED, guarded, session

# A container whose contents stand side by side, and wrap on a phone
row = partial(st.container, horizontal=True, vertical_alignment="center", gap="xsmall")


def bind_widget(
    name: str, value: object, commit: Callable[[Any], object], *, keeps_refused: bool = False
) -> dict[str, Any]:
    """Return arguments for a widget that shows `value` and passes a change to `commit`.

    With `keeps_refused`, what `commit` refused stays in the box beside its message, to be mended.
    """
    state, current = st.session_state, session()
    is_refused = keeps_refused and current.message and current.last_widget == name
    if state.get(_widget_key(name), value) != value and not is_refused:
        renew_widget(name)
    key = _widget_key(name)
    # On another page the same key is a new widget, which would show its default.
    if key not in state or current.widget_pages.get(name) != current.page:
        state[key], current.widget_pages[name] = value, current.page

    def changed() -> object:
        if key != _widget_key(name):
            return NOTHING_CHANGED
        current.last_widget = name
        return commit(state[key])

    return {"key": key, "on_change": guarded(changed), "persist_state": "session"}


def bind_number(name: str, value: int, commit: Callable[[int], object]) -> dict[str, Any]:
    """Do the same for a box with a whole number. Left blank, it goes back to its value.

    Give the box no limits of its own: past them it would turn red and keep the earlier value.
    """

    def take(typed: int | None) -> None:
        if typed is None:
            return
        if typed < 0:
            raise InputError("This number cannot be negative.")
        if typed >= 10**9:  # more digits than a link holds
            raise InputError(f"{typed:,} is too large for this box.")
        commit(typed)

    state = bind_widget(name, value, take)
    return state | {"value": None, "step": 1}


def bind_field(owner: object, name: str, key: str = "", shown: object = None) -> dict[str, Any]:
    """Do the same for a field. If it may hold none of the choices, say which is `shown`."""
    value = getattr(owner, name) if shown is None else shown
    return bind_widget(key or name, value, partial(setattr, owner, name))


def choose_one(label: str, choices: Mapping[Any, str] | list[str], **options: Any) -> None:
    """Draw a row of buttons, one of them always down. A mapping gives each choice its text."""
    options.setdefault("label_visibility", "collapsed")
    text_of = choices.__getitem__ if isinstance(choices, Mapping) else str
    st.segmented_control(label, list(choices), format_func=text_of, required=True, **options)


def page_tabs(label: str, titles: Mapping[Any, str], **options: Any) -> None:
    """Draw a row of tabs. Unlike `st.tabs`, it takes a bound value and can share its line."""
    with st.container(key="page_tabs", width="content"):
        choose_one(label, titles, **options)


def renew_widget(name: str) -> None:
    """Swap a widget for a new one.

    Were only its value set, a message already on its way would bring the old value back, and
    that would pass for the visitor's choice.
    """
    st.session_state.pop(_widget_key(name), None)
    session().renewals[name] += 1


def draft_of(name: str, subject: str) -> str:
    """Make a key for a box that starts empty for each subject, and is read only on request."""
    return f"{_widget_key(name)}_draft_{subject}"


def _widget_key(name: str) -> str:
    renewals = session().renewals[name]
    return f"{name}-renewal-{renewals}" if renewals else name  # as web/app.css knows it


def popover(label: str, key: str, content: Callable[[], object], **options: Any) -> None:
    """Draw a popover that costs nothing while closed, and shows its own controls' refusals.

    Its label must not change with what it holds, or it closes.
    """
    popover = st.popover(label, key=f"popover_{key}", on_change="rerun", **options)
    if not popover.open:
        return
    current = session()
    with popover:
        slot = st.empty()  # always there, so that a refusal does not rebuild the controls
        if current.message and current.message_place == key:
            with slot.container(key="refusal"):
                notice(current.message)
        st.session_state["open_popover"] = key
        try:
            content()
        finally:
            st.session_state["open_popover"] = ""


def show_refusal() -> None:
    """Show the latest refusal, unless its popover is open and shows it."""
    current = session()
    if current.message and not st.session_state.get(f"popover_{current.message_place}"):
        notice(current.message)


def lazy_tabs(contents: Mapping[str, Callable[[], object]], key: str, width: int) -> None:
    # A container narrows on a phone, as tabs do not.
    tabs = st.container(width=width).tabs(list(contents), key=key, on_change="rerun")
    for tab, content in zip(tabs, contents.values(), strict=True):
        if tab.open:
            with tab:
                content()


def copyable(text: str, language: str | None = None, **options: Any) -> None:
    """Show text with a button that copies all of it."""
    st.code(text, language, **{"wrap_lines": True} | options)
