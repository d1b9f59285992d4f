"""Our browser components, as Python calls."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import streamlit as st
from msgspec import Raw, json

from bpe.teach.figures import Figure
from bpe.teach.links import View
from bpe.teach.trace import block_around, trace
from bpe.text import with_lf_line_ends
from bpe.ui.assets import bundle
from bpe.ui.runs import Run, remember


def _mount(name: str, payload: bytes, key: str, **callbacks: Any) -> None:
    html, css, js = bundle(name)
    js += f"\nexport default mount{name.title()};"
    component = st.components.v2.component(f"bpe_{name}", html=html, css=css, js=js)
    # As bytes, a cached payload goes out without being serialized again.
    component(key=key, data=payload, **callbacks)


def show_figures(*figures: Figure, key: str) -> None:
    _mount("figures", json.encode(figures), key)


def show_board(payload: dict[str, Any], on_guess: Callable[[dict[str, Any]], None]) -> None:
    def guessed() -> None:
        if guess := st.session_state["board"].get("guess"):
            on_guess(guess)

    _mount("board", json.encode(payload), "board", on_guess_change=guessed)


def divert_pastes(longest: int, use: Callable[[str], None]) -> None:
    """Hand `use` the text of a paste that was kept out of its box: see page.js.

    It comes as state, since a click that follows at once would cancel a trigger. A fresh key
    then stops the browser from sending it with every rerun.
    """
    state = st.session_state
    serial = state.get("pastes_taken", 0)
    if text := state.get(f"page{serial}", {}).get("text"):
        use(with_lf_line_ends(text))
        state["pastes_taken"] = serial = serial + 1
    with st.container(key="page"):
        _mount(
            "page", json.encode({"longest": longest}), f"page{serial}", on_text_change=lambda: None
        )


@dataclass
class _Visit:
    """One stretch of stepping through one run, during which the browser owns the step."""

    name: str
    run_key: str
    start: int
    step: int


def show_stepper(run: Run, view: View, key: Literal["step", "encoding_step"]) -> None:
    """`key` is the field of the view that holds the step."""
    step = min(getattr(view, key), len(run.walk.merges))
    visit: _Visit | None = st.session_state.get(f"{key}_visit")
    if not visit or (visit.run_key, visit.step) != (run.key, step):
        visit = st.session_state[f"{key}_visit"] = _Visit(secrets.token_hex(8), run.key, step, step)

    def moved() -> None:
        position = st.session_state[key].get("position")
        if position and position["visit"] == visit.name:
            visit.step = max(0, int(position["step"]))
            setattr(view, key, visit.step)

    # The current step is left out, so the browser's cached copy serves for a whole block.
    block = Raw(_trace_json(run, block_around(step)))
    payload = json.encode({"visit": visit.name, "start": visit.start, "trace": block})
    _mount("stepper", payload, key, on_position_change=moved)


@remember
def _trace_json(run: Run, block: range) -> bytes:
    return json.encode(trace(run.walk, block))
