"""The boxes that read an answer."""

from dataclasses import dataclass

import streamlit as st

from bpe.app.answers.ids import read_ids
from bpe.app.server import limits
from bpe.app.server.messages import notice
from bpe.app.server.session import kept
from bpe.app.server.widgets import showing_field
from bpe.errors import InputError


@dataclass
class TypedIds:
    text: str = ""


def ids_box(placeholder: str) -> list[int] | None:
    """The ids in the box: None while it is blank, and none if it cannot be read."""
    typed = kept(TypedIds)
    st.text_area(
        "Ids to decode", height=68, placeholder=placeholder, **showing_field(typed, "text", "ids")
    )
    try:
        limits.check_trial_text(typed.text)
        return read_ids(typed.text) if typed.text.strip() else None
    except InputError as error:
        notice(str(error))
        return []
