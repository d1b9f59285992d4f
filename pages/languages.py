"""Who pays more for the same meaning?"""

import streamlit as st

from bpe_explorer.corpus.page_views import LanguagesView
from bpe_explorer.languages.texts import ENGLISH, ParallelTexts
from bpe_explorer.languages.view.costs import show_costs
from bpe_explorer.languages.view.mix import show_mix
from bpe_explorer.languages.view.texts import edit_texts
from bpe_explorer.server.messages import finding
from bpe_explorer.server.session import browser_stored
from bpe_explorer.server.widgets import bind_field, page_tabs
from bpe_explorer.shell.view import enter_page, masthead

PARTS = {"costs": "Token cost", "mix": "Training mix", "texts": "Texts"}

space, texts = enter_page(), browser_stored(ParallelTexts)
view = space.view(LanguagesView)
part, left_out = view.languages, "your own texts" if texts.edited else ""
masthead(
    space, "Who pays more for the same meaning?", uses_corpus=part == "costs", left_out=left_out
)
body = st.container(gap="xsmall")
controls = body.container(horizontal=True, vertical_alignment="center", gap="xsmall")
with controls:
    page_tabs("Question", PARTS, **bind_field(view, "languages", "languages_part"))
with body:
    if part == "texts":
        edit_texts(texts, controls)
    elif ENGLISH not in texts.passages:
        finding("Add an English passage under Texts.", "The other languages are compared with it.")
    elif part == "costs":
        show_costs(space, texts, controls)
    else:
        show_mix(view, texts)
