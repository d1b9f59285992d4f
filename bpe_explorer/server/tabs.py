"""The tabs under a page's head."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from bpe_explorer.server.widgets import choose_one


def page_tabs(label: str, titles: Mapping[Any, str], **options: Any) -> None:
    """Draw a row of tabs. Unlike `st.tabs`, it takes a bound value and can share its line."""
    with st.container(key="page_tabs", width="content"):
        choose_one(label, titles, **options)
