"""Our browser components, as Python calls."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from bpe.app.server.bundles import Bundle
from bpe.app.server.components import mount
from bpe.app.server.session import guarded
from bpe.app.stepper.bundles import FIGURES, STEPPER
from bpe.app.stepper.figures import Figure
from bpe.app.stepper.run import AnyRun
from bpe.app.stepper.trace import Payload, steps_around, trace
from bpe.model import Pair


def show_figures(*figures: Figure, key: str, bundle: Bundle = FIGURES) -> None:
    mount(bundle, figures, key)


@dataclass
class _Visit:
    """One stretch of stepping through one run, during which the browser owns the step."""

    name: str
    run_key: str
    start: int
    step: int
    wants_rivals: bool = False


def show_stepper(
    run: AnyRun,
    owner: object,
    key: str,
    *,
    compact: bool = False,
    on_choice: Callable[[int, Pair], object] | None = None,
) -> None:
    """`key` names the field of `owner` that holds the step.

    With `on_choice`, the user can take another pair at a step than the winner.
    """
    step = max(0, min(getattr(owner, key), run.total))
    visit: _Visit | None = st.session_state.get(f"{key}_visit")
    if not visit or (visit.run_key, visit.step) != (run.key, step):
        visit = st.session_state[f"{key}_visit"] = _Visit(secrets.token_hex(8), run.key, step, step)

    def moved() -> None:
        position = st.session_state[key].get("position")
        if position and position["visit"] == visit.name:
            visit.step = max(0, int(position["step"]))
            visit.wants_rivals = bool(position.get("wantsRivals"))
            setattr(owner, key, visit.step)
            if on_choice and (pair := position.get("pair")):
                visit.step = -1  # whatever comes of it, the browser starts afresh
                on_choice(getattr(owner, key), (int(pair[0]), int(pair[1])))

    # The current step is left out, so the browser's cached copy serves for a whole block.
    steps = trace(run, steps_around(step), with_rivals=visit.wants_rivals)
    payload = Payload(visit.name, visit.start, steps, compact)
    if on_choice:
        payload.choose_before = run.settings.max_merges
    mount(STEPPER, payload, key, on_position_change=guarded(moved))
