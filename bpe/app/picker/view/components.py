"""Hearing from the components of Encode and Vocabulary."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st
from msgspec import ValidationError, convert

from bpe.app.server.session import guarded

T = TypeVar("T")


def listener(key: str, name: str, kind: type[T], use: Callable[[T], object]) -> Callable[[], None]:
    """A callback that hands `use` the state value `name` of the component `key`, as a `kind`."""

    def changed() -> None:
        try:
            sent = convert(st.session_state[key].get(name), kind)
        except ValidationError:
            return
        use(sent)

    return guarded(changed)
