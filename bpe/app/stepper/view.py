"""Our browser components, as Python calls."""

import secrets
from dataclasses import dataclass

import streamlit as st
from msgspec import Raw, json

from bpe.app.server.cache import remember
from bpe.app.server.components import mount
from bpe.app.stepper.bundles import FIGURES, STEPPER
from bpe.app.stepper.figures import Figure
from bpe.app.stepper.trace import block_around, trace
from bpe.app.stepper.walk import Run


def show_figures(*figures: Figure, key: str) -> None:
    mount(FIGURES, figures, key)


@dataclass
class _Visit:
    """One stretch of stepping through one run, during which the browser owns the step."""

    name: str
    run_key: str
    start: int
    step: int


def show_stepper(run: Run, scene: object, key: str) -> None:
    """`key` is the field of the view that holds the step."""
    step = min(getattr(scene, key), len(run.walk.merges))
    visit: _Visit | None = st.session_state.get(f"{key}_visit")
    if not visit or (visit.run_key, visit.step) != (run.key, step):
        visit = st.session_state[f"{key}_visit"] = _Visit(secrets.token_hex(8), run.key, step, step)

    def moved() -> None:
        position = st.session_state[key].get("position")
        if position and position["visit"] == visit.name:
            visit.step = max(0, int(position["step"]))
            setattr(scene, key, visit.step)

    # The current step is left out, so the browser's cached copy serves for a whole block.
    block = Raw(_trace_json(run, block_around(step)))
    payload = {"visit": visit.name, "start": visit.start, "trace": block}
    mount(STEPPER, payload, key, on_position_change=moved)


@remember
def _trace_json(run: Run, block: range) -> bytes:
    return json.encode(trace(run.walk, block))
