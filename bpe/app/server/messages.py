"""Messages that may quote a user. Streamlit's own would read the quote as Markdown."""

from html import escape

import streamlit as st


def notice(message: str) -> None:
    st.html(f'<p class="bpe-notice" role="alert">{escape(message)}</p>')


def quiet(message: str) -> None:
    st.html(f'<p class="bpe-quiet">{escape(message)}</p>', width="content")


def finding(claim: str, detail: str = "") -> None:
    """Write the sentence that answers a page's question, and after it any finer point."""
    st.html(f'<p class="bpe-finding"><b>{escape(claim)}</b> {escape(detail)}</p>')


def pieces(texts: list[str]) -> None:
    st.html(f'<p class="bpe-pieces">{"".join(f"<bdi>{escape(text)}</bdi>" for text in texts)}</p>')
