"""Our own scripts as Streamlit components."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st
from msgspec import ValidationError, convert, json

from bpe_explorer.server.bundles import Bundle
from bpe_explorer.server.navigation import is_projecting
from bpe_explorer.server.session import guarded

T = TypeVar("T")


def mount(bundle: Bundle, payload: object, key: str, **callbacks: Callable[[], object]) -> None:
    """Draw a component. Its script gets `payload` as JSON in `data`, and `msgspec.Raw` as it is.

    `on_<name>_change` runs when the script sets the state or trigger value `<name>`.
    """
    html, css, js = map(bundle.joined, (".html", ".css", ".js"))
    name, js = f"bpe_{bundle.name}", f"{js}\nexport default mount;"
    if is_projecting() and html:  # the page's styles do not reach into a component
        name, html = f"{name}_projected", f'<div class="projector">{html}</div>'
    component: Any = st.components.v2.component(name, html=html, css=css, js=js)
    # As bytes, the payload is not serialized again, and no nested `bytes` turns it into a repr.
    component(key=key, data=json.encode(payload), **callbacks)


def on_message(
    key: str, name: str, kind: type[T], use: Callable[[T], object]
) -> dict[str, Callable[[], None]]:
    """Return an argument for `mount`, which hands `use` the value `name` if it is a `kind`."""

    def changed() -> None:
        if (sent := latest_message(key, name, kind)) is not None:
            use(sent)

    return {f"on_{name}_change": guarded(changed)}


def latest_message(key: str, name: str, kind: type[T]) -> T | None:
    """Return the value `name` that a component's script last set, if it is a `kind`."""
    try:
        return convert(st.session_state.get(key, {}).get(name), kind)
    except ValidationError:
        return None
