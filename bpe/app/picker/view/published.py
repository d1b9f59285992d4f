"""Published tokenizers: downloaded on first use, and loaded once for all visitors."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import streamlit as st

from bpe.app.server.messages import notice
from bpe.formats.hub import HubError, download
from bpe.formats.pretrained import MODELS, ProductionTokenizer

T = TypeVar("T")

# After a failure, reruns do not wait for the hub again for this long.
RETRY_SECONDS = 30
_failed_at: dict[str, float] = {}


@st.cache_resource(show_spinner=False, max_entries=len(MODELS))
def production(name: str) -> ProductionTokenizer:
    return ProductionTokenizer(MODELS[name])


def production_switch(key: str) -> tuple[str, ...]:
    """A switch, and the names of the models that are ready once it is on."""
    if not st.toggle("Add GPT-2, SmolLM2, mBERT and T5", key=key, persist_state="session"):
        return ()
    with st.spinner("Fetching the tokenizers from Hugging Face…"), ThreadPoolExecutor() as pool:
        # Side by side, so that an unreachable hub costs one wait and not four.
        fetched = list(pool.map(_fetch, MODELS))
        ready = tuple(name for name, is_there in zip(MODELS, fetched, strict=True) if is_there)
        for name in ready:
            production(name)
    if missing := [name for name in MODELS if name not in ready]:
        _report(missing)
    return ready


def _fetch(name: str) -> bool:
    return bool(_attempt(name, lambda: download(MODELS[name].repository, "tokenizer.json")))


def _attempt(name: str, load: Callable[[], T]) -> T | None:
    if time.monotonic() < _failed_at.get(name, -RETRY_SECONDS) + RETRY_SECONDS:
        return None
    try:
        return load()
    except HubError:
        _failed_at[name] = time.monotonic()
        return None


def _report(names: list[str]) -> None:
    notice(
        f"{', '.join(names)} could not be downloaded from huggingface.co. "
        "Everything else works; check the connection and try again in a minute."
    )


def describe(names: tuple[str, ...]) -> str:
    algorithms = ", ".join(f"{name} is {MODELS[name].algorithm}" for name in names)
    return (
        f"{algorithms}. Their vocabulary sizes include special tokens. In the chips, mBERT "
        "(multilingual BERT) writes `##` inside a word, and T5 writes `▁` for a space."
    )
