"""Share: what is on the screen, as a link, a QR code and a frame for another page."""

from collections.abc import Callable
from dataclasses import replace
from html import escape
from urllib.parse import urlencode

import streamlit as st

from bpe_explorer.corpus import links
from bpe_explorer.corpus.scene import Scene, names_in
from bpe_explorer.corpus.view.qr_code import show_qr_code
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.server.messages import notice
from bpe_explorer.server.navigation import app_address
from bpe_explorer.server.session import session
from bpe_explorer.server.widgets import copyable, lazy_tabs

WIDTH, WIDTH_WITH_FILES = 400, 720
FRAME = 'title="BPE Explorer" width="680" height="480" style="max-width: 100%; border: 0"'
HOW_LONG = """
- **Settings and short texts** are in the address, and so in this browser's history.
- **A long corpus or text to encode** stays in this browser, even after you close it.
- **Answers, scores and added languages** stay until you close this tab.
- **A class's marks, a long file to measure on and Undo** stay until you reload.
- **The server** holds texts in its memory for a while. A large upload passes through a temporary
  file, and an uploaded tokenizer stays on its disk for a while.
"""


def show_share(
    space: Workspace,
    uses_corpus: bool,
    left_out: str = "",
    offer_files: Callable[[Workspace], None] | None = None,
) -> None:
    """Give the link to what is on screen, and name whatever a link cannot hold."""
    scene = space.scene
    if space.link().get("corpus") == links.LEFT_OUT and not uses_corpus:
        scene = replace(scene, corpus=Scene().corpus, missing_corpus="")
    parameters = space.link(scene)
    named = f"{scene.tokenizer},{parameters.get('beside', '')},{scene.compared}"
    missing = {
        "the corpus": parameters.get("corpus") == links.LEFT_OUT,
        "the text to encode": "stored_text" in parameters,
        "the uploaded tokenizer": "uploaded" in names_in(named),
        left_out: bool(left_out),
    }

    def name_what_is_missing() -> None:
        if names := [name for name, is_missing in missing.items() if is_missing]:
            notice(f"A link has no room for {' or '.join(names)}. Send that along with it.")

    def link() -> None:
        st.caption("This link reopens the page as it is now.")
        copyable(_address(parameters), wrap_lines=False)
        name_what_is_missing()
        with st.container(horizontal=True, horizontal_alignment="center"):
            # Whoever scans the code is holding a phone.
            show_qr_code(_address(space.link(replace(scene, projector=False))))
            if offer_files:
                with st.container(key="files", gap="xsmall"):
                    offer_files(space)

    def embed() -> None:
        st.caption("Paste this HTML into a course page. It shows the picture and its controls.")
        source = _address({"embed": "true"} | space.link(replace(scene, projector=True)))
        copyable(f'<iframe src="{escape(source)}" {FRAME}></iframe>')
        name_what_is_missing()

    with st.container(key="share", gap="xsmall"):
        if scene.projector:
            link()
        else:
            tabs = {"Link": link, "Embed": embed, "Your work": _where_work_stays}
            lazy_tabs(tabs, "share_tabs", WIDTH_WITH_FILES if offer_files else WIDTH)


def _address(parameters: links.Parameters) -> str:
    return f"{app_address()}{session().page}?{urlencode(parameters)}"


def _where_work_stays() -> None:
    st.markdown(HOW_LONG)
    # server/web/storage.js answers this button.
    st.button("Clear this browser's texts and answers", key="clear_storage", size="small")
