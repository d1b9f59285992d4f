"""The stepper on a page, and what the browser reports of it."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

import streamlit as st

from bpe.model import Pair
from bpe_explorer.recording.run import Run
from bpe_explorer.server.cache import digest
from bpe_explorer.server.components import mount, on_message
from bpe_explorer.server.session import session
from bpe_explorer.stepper.excerpts import Excerpt
from bpe_explorer.stepper.trace import STEPPER, Payload, Source, Wanted, trace


@dataclass
class _Visit:
    """One stretch of stepping through one run, during which the browser owns the step."""

    name: str
    run_key: str
    start: int
    step: int
    wanted: Wanted = field(default_factory=Wanted)


class Owner(Protocol):
    hide_answer: bool

    def run_inputs(self) -> object: ...


class _Position(Wanted, rename="camel"):
    """What the browser reports."""

    visit: str
    step: int
    pair: Pair | None = None  # to take in the winner's place
    go: str = ""  # the label of a button
    watch: str | None = None  # a sentence
    hides_answer: bool | None = None


def show_stepper(
    run: Run,
    owner: Owner,
    key: str,
    *,
    source: Source | None = None,
    onward: Mapping[str, Callable[[], object]] | None = None,
    offers: Mapping[str, Callable[[], object]] | None = None,
    plays_after: str = "",
    on_choice: Callable[[int, Pair], object] | None = None,
    watched: Excerpt | None = None,
    on_watch: Callable[[str], object] | None = None,
) -> None:
    """Draw the stepper. `key` names the field of `owner` with the step, and its link parameter.

    With `on_choice`, the user can take another pair at a step than the winner. `onward` has
    buttons for the end of the run by their labels, the main one first, and `offers` has some for
    every step. The run that follows the button `plays_after` plays by itself.
    `watched` is the sentence to keep in view, and `on_watch` gets the one that the user types.
    """
    step = max(0, min(getattr(owner, key), run.total))
    visit: _Visit | None = st.session_state.get(f"{key}_visit")
    if not visit or (visit.run_key, visit.step) != (run.key, step):
        visit = st.session_state[f"{key}_visit"] = _Visit(secrets.token_hex(8), run.key, step, step)

    inputs, buttons = owner.run_inputs(), {**(onward or {}), **(offers or {})}

    def moved(position: _Position) -> None:
        # A tap may bring the step and a new setting at once, and the step is of the earlier run.
        if position.visit == visit.name and owner.run_inputs() == inputs:
            visit.step = max(0, position.step)
            setattr(owner, key, visit.step)
            named = set(position.picked or ()) - {run.tokenizer.unknown_id}
            if all(0 <= token < run.tokenizer.vocab_size for token in named):
                visit.wanted = position
            if position.hides_answer is not None:
                owner.hide_answer = position.hides_answer
            if on_watch and position.watch is not None:
                on_watch(position.watch)
            if position.go in buttons:
                buttons[position.go]()
            if on_choice and position.pair:
                visit.step = -1  # whatever comes of it, the browser starts afresh
                on_choice(getattr(owner, key), position.pair)

    # The current step is left out, so the browser's cached copy serves for a whole block.
    payload = Payload(
        visit.name,
        visit.start,
        trace(run, step, visit.wanted, watched),
        parameter=key,
        run=digest(run.key),
        session=session().name,
        source=source,
        can_watch=bool(on_watch),
        onward=list(onward or ()),
        offers=list(offers or ()),
        plays_after=plays_after,
        hides_answer=owner.hide_answer,
        choose_before=run.settings.max_merges if on_choice else 0,
    )
    name = f"projected_full_{key}"
    mount(STEPPER, payload, name, **on_message(name, "position", _Position, moved))
