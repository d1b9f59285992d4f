"""The texts of the Languages page: ours, and those that a visitor adds."""

from dataclasses import dataclass, field

import streamlit as st

from bpe.app.languages.prices import REFERENCE, built_in
from bpe.app.server import limits
from bpe.app.server.session import guarded
from bpe.app.stepper.notation import visible
from bpe.errors import InputError

MOST_LANGUAGES = 24
LONGEST_TEXT = 20_000  # characters


@dataclass
class ParallelTexts:
    passages: dict[str, str] = field(default_factory=lambda: built_in("passage"))
    training: dict[str, str] = field(default_factory=lambda: built_in("training"))

    @property
    def provenance(self) -> str:
        ours = built_in("passage")
        if self.passages == ours:
            return "One passage, model-written and model-translated."
        if self.passages[REFERENCE] == ours[REFERENCE]:
            return "The built-in translations are model-translated; the others are yours."
        return "These texts are yours."

    def put(self, language: str, passage: str, training: str) -> None:
        language, passage = " ".join(language.split()), passage.strip()
        if not language or not passage:
            raise InputError("Give both the name of the language and its text.")
        limits.check_trial_text(language + passage + training)
        if len(language) > 24 or max(len(passage), len(training)) > LONGEST_TEXT:
            raise InputError(f"Keep the name to 24 characters and each text to {LONGEST_TEXT:,}.")
        known = {name.lower(): name for name in (*self.training, *self.passages)}
        language = known.get(language.lower(), " ".join(map(visible, language.split())))
        if language not in self.passages and len(self.passages) >= MOST_LANGUAGES:
            raise InputError(f"The page holds {MOST_LANGUAGES} languages. Go back to ours first.")
        ours = built_in("passage")
        if language == REFERENCE and passage != ours[REFERENCE]:
            # Our translations no longer mean the same.
            self.passages = {k: text for k, text in self.passages.items() if text != ours.get(k)}
        self.passages = {REFERENCE: ""} | self.passages | {language: passage}
        if training.strip():
            self.training = self.training | {language: training}


def edit_parallel_texts() -> ParallelTexts:
    state = st.session_state
    texts: ParallelTexts = state.setdefault("parallel_texts", ParallelTexts())

    def add() -> None:
        texts.put(state["new_language"], state["new_passage"], state["new_training"])
        state["new_language"] = state["new_passage"] = state["new_training"] = ""

    with st.popover("Add a language, or use your own texts"):
        st.caption(
            "Translate the English text below. To start a set of your own, add **English** "
            "first: it replaces the built-in passage in every language."
        )
        st.code(texts.passages[REFERENCE], None, wrap_lines=True, height=110)
        st.text_input("Language", key="new_language")
        st.text_area("The text in that language", key="new_passage", height=90)
        st.text_area("Other text in it, to train on (optional)", key="new_training", height=68)
        with st.container(horizontal=True):
            st.button("Add", on_click=guarded(add))
            st.button("Back to the built-in texts", on_click=state.pop, args=("parallel_texts",))
    return texts
