"""The exchange with web/page.js, which keeps a visitor's work and mends Streamlit's page."""

import zlib
from collections.abc import Callable
from json import loads
from typing import Literal, NamedTuple
from urllib.parse import urlencode

import streamlit as st
from msgspec import Struct, json

from bpe.text.reading import with_lf_line_ends
from bpe_explorer.server.bundles import Bundle, files_in
from bpe_explorer.server.cache import digest
from bpe_explorer.server.components import latest_message, mount
from bpe_explorer.server.limits import CORPUS_BYTES
from bpe_explorer.server.scheduling import turn_for
from bpe_explorer.server.session import session

SCRIPTS = (
    "page.js storage.js history.js pasting.js downloads.js reconnecting.js projector.js controls.js"
)
PAGE = Bundle("page", files_in("server", SCRIPTS))

USUAL_PACKING = 3  # bytes of prose in each compressed byte
LARGEST_PASTE = 3 * CORPUS_BYTES  # with JSON's escapes
UNKEPT = {
    "text": "your text will not survive a reload. Keep a copy of it.",
    "states": "your answers and added languages will not survive a reload.",
}


class Text(NamedTuple):
    """One for the browser to store. It keeps the latest few of each kind."""

    kind: str
    key: str
    read: Callable[[], str]


class Request(NamedTuple):
    address: dict[str, str]  # its parameters
    wanted: list[str]  # the keys of stored texts that the address names
    texts: list[Text]
    longest_in_box: int
    paste_replaces: bool  # the corpus, instead of adding to it


class _Stored(Struct):
    states: dict[str, str]
    texts: dict[str, str]


class _Message(Struct, rename="camel"):
    """The browser repeats a message until a payload names its id."""

    id: int
    stored: _Stored | None = None
    paste: bytes | None = None  # JSON text, compressed, since Streamlit keeps several copies
    received: str = ""  # the key of a text that need not be sent again
    refused: Literal["text", "states", ""] = ""  # by the browser's storage
    framed_at: str = ""


class _Payload(Struct, rename="camel"):
    session: str
    answered: int
    is_restored: bool
    query: str  # for the browser to write into the address
    states: dict[str, str]
    wanted: list[str]
    texts: list[tuple[str, str, str | None]]  # kind, key, and None for a text that the browser has
    longest_in_box: int
    paste_replaces: bool


def exchange(
    request: Callable[[], Request],
    on_restore: Callable[[dict[str, str]], None],
    on_paste: Callable[[str | None], None],
) -> bool:
    """Pass on the browser's message, then send the request. False while wanted texts are awaited.

    `on_paste` gets None for a paste that is far too large.

    A message comes as state, which a run that is cut short leaves for the next. Once it is
    answered, a fresh key stops the browser from sending it with every rerun.
    """
    current = session()
    if message := latest_message(_key(), "message", _Message):
        _take(message, on_restore, on_paste)
    asked = request()
    query = _write_address(asked.address)
    current.browser_has = {
        each.key
        for each in asked.texts
        if any(known.startswith(each.key) for known in current.browser_has)
    }
    states = {name: json.encode(it).decode() for name, it in current.stored_states.items()}
    payload = _Payload(
        current.name,
        current.answered,
        current.is_restored,
        query,
        states | current.restored,
        asked.wanted,
        [
            (kind, key, None if key in current.browser_has else read_text())
            for kind, key, read_text in asked.texts
        ],
        asked.longest_in_box,
        asked.paste_replaces,
    )
    mount(PAGE, payload, _key(), on_message_change=lambda: None)
    current.addressed_page = current.page
    return current.is_restored or not asked.wanted


def _write_address(parameters: dict[str, str]) -> str:
    """Put these in the address bar, or return them as a query if the browser has to.

    Streamlit's way adds an entry to the history, until web/history.js is there to stop it.
    """
    current = session()
    if current.addressed_page is None:
        return urlencode(parameters)
    # After Back, a late reply for the page that was left may have written its own.
    if current.addressed_page != current.page or st.query_params.to_dict() != parameters:
        st.query_params.from_dict(parameters)
    return ""


def _take(
    message: _Message,
    on_restore: Callable[[dict[str, str]], None],
    on_paste: Callable[[str | None], None],
) -> None:
    current = session()
    current.browser_has.add(message.received)
    if message.stored and not current.is_restored:
        current.restored = dict(message.stored.states)
        on_restore(message.stored.texts)
        current.browser_has.update(message.stored.texts)
        current.is_restored = True
    if message.paste:
        with turn_for(len(message.paste) * USUAL_PACKING):
            current.browser_has.add(_take_paste(message.paste, on_paste))
    if message.refused:
        current.say(f"This browser's storage is full or switched off, so {UNKEPT[message.refused]}")
    if message.framed_at:
        current.framed_at = message.framed_at.rstrip("/").removesuffix(current.page)
    current.answered = message.id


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


def _key() -> str:
    return f"exchange_{session().name}_{session().answered}"
