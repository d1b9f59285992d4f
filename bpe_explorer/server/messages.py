"""Messages. These may quote a user, which Streamlit's own would read as Markdown."""

from html import escape

import streamlit as st

from bpe_explorer.server.scheduling import on_wait


def notice(message: str) -> None:
    st.html(f'<p class="bpe-notice" role="alert">{escape(message)}</p>')


def quiet(message: str) -> None:
    if message:
        st.html(f'<p class="bpe-quiet">{escape(message)}</p>', width="content")


def finding(claim: str, detail: str = "") -> None:
    """Write the sentence that answers a page's question, and after it any finer point."""
    st.html(f'<p class="bpe-finding"><b>{escape(claim)}</b> {escape(detail)}</p>')


def pieces(texts: list[str]) -> None:
    st.html(f'<p class="bpe-pieces">{"".join(f"<bdi>{escape(text)}</bdi>" for text in texts)}</p>')


def announce_waits() -> None:
    """Reserve a place for progress bars. It floats, since a shift would rebuild the charts."""
    slot = st.empty()
    on_wait.set(lambda text, share: slot.progress(float(share), text) if text else slot.empty())
