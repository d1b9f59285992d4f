"""Share: the link to what is on the screen."""

from dataclasses import replace
from urllib.parse import urlencode

import streamlit as st

from bpe_explorer.corpus import links
from bpe_explorer.corpus.scene import Scene, names_in
from bpe_explorer.corpus.view.qr_code import show_qr_code
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.server.messages import notice
from bpe_explorer.server.widgets import copyable


def share_link(space: Workspace, uses_corpus: bool, left_out: str = "") -> None:
    """Give the link to what is on screen, and name whatever a link cannot hold."""
    scene = space.scene
    parameters = space.link()
    lacks_corpus = parameters.get("corpus") == links.LEFT_OUT
    if lacks_corpus and not uses_corpus:
        parameters = space.link(replace(scene, corpus=Scene().corpus, missing_corpus=""))
    st.caption("This link reopens the page as it is now. Your answers stay with you.")
    with st.container(key="share_link"):
        copyable(f"{st.context.url or ''}?{urlencode(parameters)}", width=380)
    named = f"{scene.tokenizer},{parameters.get('beside', '')},{scene.compared}"
    missing = {
        "the corpus": lacks_corpus and uses_corpus,
        "the text to encode": "stored_text" in parameters,
        "the uploaded tokenizer": "uploaded" in names_in(named),
        left_out: bool(left_out),
    }
    if names := [name for name, is_missing in missing.items() if is_missing]:
        notice(f"A link has no room for {' or '.join(names)}. Send that along with it.")
    parameters.pop("projector", None)  # whoever scans the code is holding a phone
    show_qr_code(f"{st.context.url or ''}?{urlencode(parameters)}")
