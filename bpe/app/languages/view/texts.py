"""Adding and removing languages."""

import streamlit as st

from bpe.app.languages.choices import Draft, LanguageChoices
from bpe.app.languages.texts import ENGLISH, ParallelTexts
from bpe.app.server.session import guarded
from bpe.app.server.widgets import copyable, showing, showing_field


def edit_texts(choices: LanguageChoices) -> None:
    form, current = st.columns(2, gap="medium")
    with form, st.container(gap="xsmall"):
        _add_language(choices)
    with current, st.container(gap="xsmall"):
        _list_languages(choices)
        st.markdown("The English text, which every other translates:")
        copyable(choices.texts.passages[ENGLISH], height=240)


def _add_language(choices: LanguageChoices) -> None:
    boxes = {name: showing_field(choices.draft, name, f"new_{name}") for name in vars(Draft())}

    def add() -> None:
        # A box that was left by this very click may not have passed on its text yet.
        typed = {name: st.session_state[box["key"]] for name, box in boxes.items()}
        choices.use_texts(choices.texts.adding(**typed))
        choices.draft = Draft()

    st.text_input("Language", **boxes["name"])
    st.text_area("Its translation of the English text", height=100, **boxes["passage"])
    st.text_area("Other text in it, to train on (optional)", height=68, **boxes["training"])
    st.button("Add", type="primary", on_click=guarded(add))
    st.caption(
        "To start a set of your own, add **English** first. "
        "The translations of the earlier English text then leave with it."
    )


def _list_languages(choices: LanguageChoices) -> None:
    others = [name for name in choices.texts.languages if name != ENGLISH]

    def keep_only(names: list[str]) -> None:
        texts = choices.texts
        for name in others:
            texts = texts if name in names else texts.without(name)
        choices.use_texts(texts)

    st.multiselect(
        "Languages beside English",
        others,
        placeholder="None yet",
        wrap=True,
        **showing("languages", others, keep_only),
    )
    with st.container(horizontal=True, gap="xsmall"):
        st.button(
            "Undo", icon=":material/undo:", on_click=choices.undo, disabled=not choices.earlier
        )
        st.button(
            "Back to the built-in texts",
            on_click=choices.use_texts,
            args=(ParallelTexts(),),
            disabled=choices.texts == ParallelTexts(),
        )
