"""What does a setting change?"""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe.app.charts.view import show_charts
from bpe.app.compare.choices import CompareChoices, Pin
from bpe.app.compare.pinned import change_table, vocabulary_panels
from bpe.app.compare.view.texts import choose_measure, chosen_texts, score_all
from bpe.app.corpus.runs import check_corpus
from bpe.app.corpus.workspace import Workspace
from bpe.app.picker.view.lineup import trained_entrant
from bpe.app.server.session import guarded, kept
from bpe.app.stepper.run import ALGORITHM_NAMES


def show_pinned(space: Workspace, controls: DeltaGenerator) -> None:
    choices, now = kept(CompareChoices), Pin.of(space.scene)
    pin = choices.pin
    with controls:
        choose_measure(space)
        repin = partial(setattr, choices, "pin", now)
        st.button("Pin this run", icon=":material/push_pin:", on_click=repin, disabled=pin == now)
        _offer_changes(space, choices, now)
    with st.container(gap="xsmall"):
        if pin is None or pin == now:
            first = "Pin this run, then change" if pin is None else "This run is pinned. Now change"
            st.markdown(
                f"{first} something in **Settings**, or pick from **Try a change**. Both runs "
                "then stand side by side, with the tokens that only one of them has."
            )
            return
        texts = chosen_texts(space)
        check_corpus(texts.training, pin.settings)
        entrants = [
            trained_entrant(space, texts.training, each.settings, each.method_on(texts.training))
            for each in (pin, now)
        ]
        scores = score_all(entrants, texts)
    table = change_table(scores, pin.settings, now.settings, texts.beside, texts.note)
    show_charts(table, vocabulary_panels(*entrants), key="pinned")


def _offer_changes(space: Workspace, choices: CompareChoices, now: Pin) -> None:
    changes: dict[str, Callable[[], object]] = {}
    if now.settings.split != "gpt2":
        changes["Split by GPT-2's pattern"] = partial(space.change_settings, split="gpt2")
    if not now.settings.lowercase:
        changes["Lowercase"] = partial(space.change_settings, lowercase=True)
    for algorithm, name in ALGORITHM_NAMES.items():
        if algorithm != now.method.algorithm:
            changes[name] = partial(space.use_algorithm, algorithm)

    def change() -> None:
        choices.pin = choices.pin or now
        if chosen := changes.get(st.session_state["change"]):
            chosen()

    st.menu_button("Try a change", list(changes), key="change", on_click=guarded(change))
