"""The link to what is on screen."""

from urllib.parse import urlencode

import streamlit as st

from bpe.app.corpus import links
from bpe.app.corpus.workspace import Workspace
from bpe.app.server.messages import notice
from bpe.app.server.widgets import copyable


def share_link(space: Workspace) -> None:
    parameters = links.to_parameters(space.scene)
    if parameters.get("corpus") == links.LEFT_OUT:
        notice("This corpus is too long for a link. Send its file, or an offline copy of Merges.")
        return
    st.caption("This link reopens the page with the same corpus, settings and step.")
    copyable(f"{st.context.url or ''}?{urlencode(parameters)}", width=380)
    if "stored_text" in parameters:
        notice("The text being encoded is too long for a link, and is left out.")
    if space.scene.tokenizer == "uploaded":
        notice("A link cannot carry an uploaded tokenizer. Send its file along.")
