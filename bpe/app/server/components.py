"""Our own scripts as Streamlit components."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from msgspec import json

from bpe.app.server.bundles import Bundle


def mount(bundle: Bundle, payload: object, key: str, **callbacks: Callable[[], object]) -> None:
    """Draw a component. Its script gets `payload` as JSON in `data`, and `msgspec.Raw` as it is.

    `on_<name>_change` runs when the script sets the state or trigger value `<name>`.
    """
    js = f"{bundle.js}\nexport default mount{bundle.name.title()};"
    component: Any = st.components.v2.component(
        f"bpe_{bundle.name}", html=bundle.html, css=bundle.css, js=js
    )
    # As bytes, the payload is not serialized again, and no nested `bytes` turns it into a repr.
    component(key=key, data=json.encode(payload), **callbacks)
