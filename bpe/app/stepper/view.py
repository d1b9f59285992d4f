"""Our browser components, as Python calls."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st
from msgspec import Raw, Struct

from bpe.app.server.bundles import Bundle
from bpe.app.server.components import hearing, mount
from bpe.app.stepper.bundles import FIGURES, STEPPER
from bpe.app.stepper.figures import Figure
from bpe.app.stepper.run import AnyRun
from bpe.app.stepper.trace import Payload, steps_around, trace
from bpe.model import Pair


def show_figures(*figures: Figure | bytes, key: str, bundle: Bundle = FIGURES) -> None:
    """Draw pictures of tokens. Bytes are a `packed` figure."""
    mount(bundle, [Raw(each) if isinstance(each, bytes) else each for each in figures], key)


@dataclass
class _Visit:
    """One stretch of stepping through one run, during which the browser owns the step."""

    name: str
    run_key: str
    start: int
    step: int
    wants_rivals: bool = False


class _Position(Struct, rename="camel"):
    """What the browser reports."""

    visit: str
    step: int
    wants_rivals: bool = False
    pair: Pair | None = None  # to take in the winner's place


def show_stepper(
    run: AnyRun,
    owner: object,
    key: str,
    *,
    compact: bool = False,
    is_linked: bool = True,
    on_choice: Callable[[int, Pair], object] | None = None,
) -> None:
    """`key` names the field of `owner` that holds the step, and its link parameter if `is_linked`.

    With `on_choice`, the user can take another pair at a step than the winner.
    """
    step = max(0, min(getattr(owner, key), run.total))
    visit: _Visit | None = st.session_state.get(f"{key}_visit")
    if not visit or (visit.run_key, visit.step) != (run.key, step):
        visit = st.session_state[f"{key}_visit"] = _Visit(secrets.token_hex(8), run.key, step, step)

    def moved(position: _Position) -> None:
        if position.visit == visit.name:
            visit.step, visit.wants_rivals = max(0, position.step), position.wants_rivals
            setattr(owner, key, visit.step)
            if on_choice and position.pair:
                visit.step = -1  # whatever comes of it, the browser starts afresh
                on_choice(getattr(owner, key), position.pair)

    # The current step is left out, so the browser's cached copy serves for a whole block.
    steps = trace(run, steps_around(step), with_rivals=visit.wants_rivals)
    payload = Payload(visit.name, visit.start, steps, compact, key if is_linked else "")
    if on_choice:
        payload.choose_before = run.settings.max_merges
    mount(STEPPER, payload, key, **hearing(key, "position", _Position, moved))
