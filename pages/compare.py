"""Which tokenizer, and what size?"""

import streamlit as st

from bpe_explorer.compare.view.pinned import show_pinned
from bpe_explorer.compare.view.size import show_size
from bpe_explorer.compare.view.texts import left_out_of_links
from bpe_explorer.compare.view.tokenizers import show_tokenizers
from bpe_explorer.corpus.page_views import CompareView
from bpe_explorer.server.widgets import bind_field, choose_one
from bpe_explorer.shell.view import enter_page, has_tokens, masthead

PARTS = {
    "tokenizers": ("Tokenizers", show_tokenizers),
    "size": ("Vocabulary size", show_size),
    "pinned": ("Compare settings", show_pinned),
}

space = enter_page()
view = space.view(CompareView)
masthead(
    space, "Which tokenizer, and what size?", uses_corpus=True, left_out=left_out_of_links(space)
)
if has_tokens(space):
    body = st.container(gap="xsmall")
    controls = body.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    with controls:
        titles = {part: title for part, (title, _) in PARTS.items()}
        choose_one("Question", titles, **bind_field(view, "part"))
    with body:
        PARTS[view.part][1](space, controls)
