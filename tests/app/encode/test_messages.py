from itertools import permutations

import pytest
import streamlit as st

import bpe
from bpe_explorer.corpus.page_views import EncodeView
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.encode.view.playground import KEY, _listeners
from tests.app.encode.reading import handle


@pytest.mark.parametrize("order", list(permutations(["edit", "choice"])), ids=str)
def test_a_choice_that_arrives_with_an_edit_is_about_the_edited_text(order, monkeypatch):
    monkeypatch.setattr(st, "session_state", {})
    space = Workspace({"hide_answer": "true"}, "encode")
    listeners = _listeners(space, handle(bpe.train("")))
    st.session_state[KEY] = {
        "edit": {"text": "low", "size": 3, "caret": 3, "isTyping": False, "time": 1},
        "choice": {"hideAnswer": True, "specialTokens": False, "at": 1, "reveal": True},
    }
    for name in order:
        listeners[f"on_{name}_change"]()
    view = space.view(EncodeView)
    assert (space.scene.text, view.at, view.revealed) == ("low", 1, True)
