"""Who pays more for the same meaning?"""

import streamlit as st

from bpe_explorer.languages.texts import ParallelTexts
from bpe_explorer.languages.view.costs import show_costs
from bpe_explorer.languages.view.mix import show_mix
from bpe_explorer.languages.view.texts import edit_texts
from bpe_explorer.server.session import browser_stored
from bpe_explorer.server.widgets import bind_field, choose_one
from bpe_explorer.shell.view import enter_page, masthead

PARTS = {"costs": "Token cost", "mix": "Training mix", "texts": "Texts"}

space, texts = enter_page(), browser_stored(ParallelTexts)
part, left_out = space.scene.languages, "the edited texts" if texts.edited else ""
masthead(
    space, "Who pays more for the same meaning?", uses_corpus=part == "costs", left_out=left_out
)
body = st.container(gap="xsmall")
controls = body.container(horizontal=True, vertical_alignment="center", gap="xsmall")
with controls:
    choose_one("Question", PARTS, **bind_field(space.scene, "languages", "languages_part"))
with body:
    if part == "costs":
        show_costs(space, texts, controls)
    elif part == "mix":
        show_mix(space.scene, texts)
    else:
        edit_texts(texts)
