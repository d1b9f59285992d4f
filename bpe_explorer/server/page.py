"""The exchange with web/page.js, which keeps a visitor's work and mends Streamlit's page."""

import zlib
from collections.abc import Callable
from json import loads
from typing import NamedTuple

import streamlit as st
from msgspec import Struct, ValidationError, convert, json

from bpe.text.reading import with_lf_line_ends
from bpe_explorer.server.bundles import Bundle, files_in, read
from bpe_explorer.server.cache import digest
from bpe_explorer.server.components import mount
from bpe_explorer.server.limits import CORPUS_BYTES
from bpe_explorer.server.scheduling import turn_for
from bpe_explorer.server.session import session

PAGE = Bundle("page", files_in("server", "storage.js projector.js page.js"))

# A rerun can overtake the one before, whose messages the browser then never sees.
SENDINGS = 2
USUAL_PACKING = 3  # bytes of prose in each compressed byte
LARGEST_PASTE = 3 * CORPUS_BYTES  # with JSON's escapes


class Text(NamedTuple):
    """One for the browser to store. It keeps the latest few of each kind."""

    kind: str
    key: str
    read: Callable[[], str]


class Request(NamedTuple):
    wanted: list[str]  # the keys of stored texts that the address names
    texts: list[Text]
    longest_in_box: int
    paste_replaces: bool  # the corpus, instead of adding to it


class _Stored(Struct):
    kept: dict[str, str]
    texts: dict[str, str]


class _Reply(Struct):
    stored: _Stored | None = None
    paste: bytes | None = None  # JSON text, compressed, since Streamlit keeps several copies
    ping: float | None = None


class _Payload(Struct, rename="camel"):
    session: str
    is_restored: bool
    ping: float
    kept: dict[str, str]
    wanted: list[str]
    texts: list[tuple[str, str, str | None]]  # kind, key, and None for the browser's last paste
    longest_in_box: int
    paste_replaces: bool


def exchange(
    request: Callable[[], Request],
    on_restore: Callable[[dict[str, str]], None],
    on_paste: Callable[[str | None], None],
) -> bool:
    """Pass on the browser's reply, then send the request. False while wanted texts are awaited.

    `on_paste` gets None for a paste that is far too large.

    A reply comes as state, since a click that follows at once would cancel a trigger. A fresh key
    then stops the browser from sending it with every rerun.
    """
    current = session()
    try:
        reply = convert(dict(st.session_state.get(_key(), {})), _Reply)
    except ValidationError:
        reply = _Reply(_Stored({}, {}))
    current.ping = reply.ping or current.ping
    with st.container(key="page"):
        if reply.stored and not current.is_restored:
            current.is_restored, current.restored = True, reply.stored.kept
            on_restore(reply.stored.texts)
        if reply.paste:
            with turn_for(len(reply.paste) * USUAL_PACKING):
                current.pasted = _take_paste(reply.paste, on_paste)
        current.renewals["page"] += bool(reply.stored or reply.paste)
        asked = request()
        current.sendings = {each.key: current.sendings.get(each.key, 0) for each in asked.texts}
        texts = [
            (kind, key, None if current.pasted.startswith(key) else read_text())
            for kind, key, read_text in asked.texts
            if current.sendings[key] < SENDINGS
        ]
        states = {
            name: json.encode(state).decode() for name, state in current.stored_states.items()
        }
        payload = _Payload(
            current.name,
            current.is_restored,
            current.ping,
            states | current.restored,
            asked.wanted,
            texts,
            asked.longest_in_box,
            asked.paste_replaces,
        )
        listeners = {f"on_{name}_change": lambda: None for name in _Reply.__struct_fields__}
        mount(PAGE, payload, _key(), **listeners)
    st.html(f"<style>{read('server/web/app.css')}</style>")
    return current.is_restored or not asked.wanted


def _take_paste(paste: bytes, on_paste: Callable[[str | None], None]) -> str:
    """Unpack a paste, and return the digest of the text as the browser has it."""
    try:
        # The standard library's JSON lets a lone surrogate through, to be refused by name.
        text = str(loads(zlib.decompressobj().decompress(paste, LARGEST_PASTE)))
    except (ValueError, RecursionError, zlib.error):
        on_paste(None)
        return ""
    on_paste(with_lf_line_ends(text))
    return digest(text)


def offer_to_clear_storage() -> None:
    """Say where a visitor's texts are kept, with a button that web/page.js answers."""
    with st.expander("Where your texts are kept", width=380):
        st.caption(
            "This browser stores your long texts, even after you close it, and your answers until "
            "you close the tab. Short texts are in the address, and so in the browser's history. "
            "The server holds texts only in its memory."
        )
        st.button("Clear this browser's texts and answers", key="clear_storage", size="small")


def finish_run() -> None:
    """Note that all that `exchange` sent is now on its way."""
    current = session()
    current.sendings = {key: count + 1 for key, count in current.sendings.items()}


def _key() -> str:
    return f"page_{session().name}_{session().renewals['page']}"
