"""The parts of the Encode page."""

import streamlit as st
from msgspec.structs import replace

from bpe.app.answers.view import ids_box
from bpe.app.corpus.workspace import Workspace
from bpe.app.encode.ids import unfolding
from bpe.app.picker.trained import Chosen
from bpe.app.server import limits
from bpe.app.server.cache import digest, remember
from bpe.app.server.files import download
from bpe.app.server.messages import notice
from bpe.app.server.widgets import showing
from bpe.app.stepper import figures
from bpe.app.stepper.figures import Figure
from bpe.app.stepper.offline import offline_copy
from bpe.app.stepper.recording import encoding_walk
from bpe.app.stepper.view import show_figures, show_stepper
from bpe.app.stepper.walk import Run
from bpe.app.stepper.wording import summary_line
from bpe.comparison import measure
from bpe.errors import InputError

SHOWN_TOKENS = 1000
ALIGNED_BYTES = 200
UNFOLDED_IDS = 40
DECODED_BYTES = 5 * limits.MB


def first_merges(space: Workspace, chosen: Chosen) -> Chosen:
    """A box for k, and the tokenizer with only its first k merges."""
    scene, total = space.scene, len(chosen.tokenizer.merges)
    wanted = total if scene.first_merges is None else min(scene.first_merges, total)

    def use(merges: int) -> None:
        scene.first_merges, scene.encoding_step = merges if merges < total else None, 0

    st.number_input(
        f"Merges to use, of {total:,}", min_value=0, **showing("first_merges", wanted, use)
    )
    return Chosen(f"{chosen.key} {wanted}", chosen.tokenizer.first(wanted), chosen.lexicon)


@remember
def encode(chosen: Chosen, text: str) -> Run:
    walk = encoding_walk(text, chosen.tokenizer, chosen.lexicon)
    walk.key = f"{chosen.key} {digest(text)}"
    return walk  # type: ignore[return-value]


def show_tokens(chosen: Chosen, text: str) -> list[int]:
    """Returns the ids on show."""
    ids, rows = _token_rows(chosen, text)
    if ids:
        show_figures(*rows, key="tokens")
        st.code(str(ids), None)
    else:
        notice("This text has no tokens. Type a few words above.")
    return ids


@remember
def _token_rows(chosen: Chosen, text: str) -> tuple[list[int], list[Figure]]:
    measured = measure("bpe", chosen.tokenizer, text)
    ids = chosen.tokenizer.encode(text)[:SHOWN_TOKENS]
    note = f"The first {len(ids):,} are shown." if len(ids) < measured.tokens else ""
    strip = figures.strip(ids, chosen.lexicon, linked=True)
    return ids, [
        replace(strip, show="text", title="Tokens", summary=summary_line(measured)),
        replace(strip, show="ids", title="Ids", note=note),
    ]


def show_steps(space: Workspace, run: Run) -> None:
    scene = space.scene
    show_stepper(run, scene, "encoding_step")
    download(
        "bpe-encoding.html",
        lambda: offline_copy(run.walk, scene.encoding_step),
        "Offline copy of these steps",
        size="small",
    )


def show_alignment(chosen: Chosen, text: str) -> None:
    if chosen.tokenizer.settings.base == "bytes":
        st.caption("A character is one to four bytes, and a token may end inside a character.")
    else:
        st.caption("This tokenizer starts from characters, so no token ends inside one.")
    show_figures(_alignment(chosen, text), key="alignment")


@remember
def _alignment(chosen: Chosen, text: str) -> Figure:
    return figures.alignment(text, chosen.tokenizer, chosen.lexicon, ALIGNED_BYTES)


def show_decoding(chosen: Chosen, encoded: list[int]) -> None:
    typed = ids_box(f"{encoded[:UNFOLDED_IDS]}, from above" if encoded else "[257, 259]")
    ids = encoded[:UNFOLDED_IDS] if typed is None else typed
    try:
        if ids:
            show_figures(*_decoding(chosen, ids), key="decoding")
    except InputError as error:
        notice(str(error))


def _decoding(chosen: Chosen, ids: list[int]) -> list[Figure]:
    if sum(len(chosen.lexicon.spelling(token)) for token in ids) > DECODED_BYTES:
        raise InputError(f"These ids spell more than {DECODED_BYTES // limits.MB} MB. Use fewer.")
    data = chosen.tokenizer.decode_bytes(ids)
    why = ""
    if data.decode(errors="replace").encode() != data:
        why = (
            "Bytes in hex are only part of a character. In UTF-8 a character takes up to four "
            "bytes, and these ids start or end inside one."
        )
    note = f"The first {UNFOLDED_IDS} ids are unfolded." if len(ids) > UNFOLDED_IDS else ""
    return [
        figures.decoded_text(data, title="Text", note=why),
        replace(
            unfolding(ids[:UNFOLDED_IDS], chosen.lexicon),
            title="Each id, unfolded",
            summary="down to base symbols",
            note=note,
        ),
    ]
