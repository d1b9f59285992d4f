"""Widgets that show state and do not own it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from bpe.app.server.messages import notice
from bpe.app.server.session import guarded, session


def showing(name: str, value: object, commit: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that shows `value` and passes a change to `commit`."""
    state = st.session_state
    if state.get(_widget_key(name), value) != value:
        renew_widget(name)
    key = _widget_key(name)
    if key not in state:
        state[key] = value
    take = guarded(lambda: commit(state[key]))

    def changed() -> None:
        if key == _widget_key(name):
            take()

    return {"key": key, "on_change": changed, "persist_state": "session"}


def showing_field(owner: object, name: str, key: str | None = None) -> dict[str, Any]:
    return showing(key or name, getattr(owner, name), partial(setattr, owner, name))


def renew_widget(name: str) -> None:
    """Swap a widget for a new one.

    Were only its value set, a message already on its way would bring the old value back, and
    that would pass for the visitor's choice.
    """
    key = _widget_key(name)
    st.session_state.pop(key, None)
    # If it has the focus, Streamlit shows the old one beside the new until the rerun ends.
    st.html(f"<style>.st-key-{key} {{ display: none; }}</style>")
    session().renewals[name] += 1


def _widget_key(name: str) -> str:
    return f"{name}{session().renewals[name] or ''}"


def fold(label: str, key: str, content: Callable[[], object], **options: Any) -> None:
    """A popover that costs nothing while closed, and shows its own controls' refusals.

    Its label must not change with what it holds, or it closes.
    """
    popover = st.popover(label, key=f"fold_{key}", on_change="rerun", **options)
    if not popover.open:
        return
    current = session()
    with popover:
        with st.container():
            if current.message and current.message_place == key:
                notice(current.message)
        st.session_state["open_fold"] = key
        try:
            content()
        finally:
            st.session_state["open_fold"] = ""


def copyable(text: str, language: str | None = None, **options: Any) -> None:
    """Text with a button that copies all of it."""
    st.code(text, language, **{"wrap_lines": True} | options)
