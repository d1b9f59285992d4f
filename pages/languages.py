"""Who pays more for the same meaning?"""

from functools import partial

import streamlit as st

from bpe_explorer.languages.choices import LanguageChoices
from bpe_explorer.languages.view.costs import show_costs
from bpe_explorer.languages.view.mix import show_mix
from bpe_explorer.languages.view.texts import edit_texts
from bpe_explorer.server.session import kept
from bpe_explorer.server.widgets import choose_one, showing
from bpe_explorer.shell.view import enter_page, masthead

PARTS = {"prices": "Token cost", "mix": "Training mix", "texts": "Texts"}

space, choices = enter_page(), kept(LanguageChoices)
part = choices.part if choices.part in PARTS else "prices"
masthead(space, "Who pays more for the same meaning?", uses_corpus=part == "prices")
body = st.container(gap="xsmall")
controls = body.container(horizontal=True, vertical_alignment="center", gap="xsmall")
with controls:
    choose_one(
        "Question", PARTS, **showing("languages_part", part, partial(setattr, choices, "part"))
    )
with body:
    if part == "prices":
        show_costs(space, choices, controls)
    elif part == "mix":
        show_mix(choices)
    else:
        edit_texts(choices.texts)
