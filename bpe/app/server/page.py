"""What Streamlit's own page needs mended."""

from collections.abc import Callable

import streamlit as st

from bpe.app.server.bundles import Bundle
from bpe.app.server.components import mount
from bpe.text import with_lf_line_ends

PAGE = Bundle("page", ("server/web/page.js",))


def divert_pastes(longest: int, use: Callable[[str], None]) -> None:
    """Hand `use` the text of a paste that was kept out of its box: see page.js.

    It comes as state, since a click that follows at once would cancel a trigger. A fresh key
    then stops the browser from sending it with every rerun.
    """
    state = st.session_state
    serial = state.get("pastes_taken", 0)
    if text := state.get(f"page{serial}", {}).get("text"):
        use(with_lf_line_ends(text))
        state["pastes_taken"] = serial = serial + 1
    with st.container(key="page"):
        mount(PAGE, {"longest": longest}, f"page{serial}", on_text_change=lambda: None)
