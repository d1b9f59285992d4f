"""Under the playground: one way at a time to look into its tokens."""

from dataclasses import dataclass, replace

import streamlit as st

from bpe_explorer.answers.reading import Answer
from bpe_explorer.answers.view import ids_box
from bpe_explorer.corpus.links import LEFT_OUT, LONGEST_VALUE
from bpe_explorer.corpus.page_views import EncodeView
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.encode.aligned import by_byte
from bpe_explorer.encode.decoding import decoding
from bpe_explorer.encode.encoding import Encoding
from bpe_explorer.encode.grids import EXPLANATION
from bpe_explorer.encode.stage_list import stage_list
from bpe_explorer.encode.view.playground import Shown
from bpe_explorer.encode.view.question import is_hidden, is_stepping, show_question
from bpe_explorer.encode.view.side_by_side import choose_sides
from bpe_explorer.encode.word.by_rank import whole_words_note
from bpe_explorer.encode.word.steps import one_word
from bpe_explorer.picker.handle import Handle
from bpe_explorer.recording.merging import record_encoding
from bpe_explorer.recording.run import Run
from bpe_explorer.server.cache import remember
from bpe_explorer.server.files import download
from bpe_explorer.server.messages import notice, quiet
from bpe_explorer.server.scheduling import turn_for
from bpe_explorer.server.session import browser_stored
from bpe_explorer.server.widgets import bind_field, page_tabs, popover
from bpe_explorer.stepper.offline import offline_copy, what_it_lacks
from bpe_explorer.stepper.view import show_stepper
from bpe_explorer.tokens.figures import Figure
from bpe_explorer.tokens.view import show_figures

VIEWS = {
    "word": "One word",
    "stages": "Stages",
    "steps": "All steps",
    "beside": "Side by side",
    "bytes": "Bytes",
    "decode": "Decode",
}


def show_explanation(space: Workspace, chosen: Handle, shown: Shown | None) -> None:
    view = space.view(EncodeView)
    is_stepper = is_stepping(view, chosen)  # which asks its own questions, and projects itself
    asked = bool(shown) and is_hidden(view, chosen) and not is_stepper
    has_steps = chosen.tokenizer.model.applies_merges
    views = {name: title for name, title in VIEWS.items() if name != "steps" or has_steps}
    tab = view.view if view.view in views else "word"
    page_tabs("Look into", views, **bind_field(view, "view", "encode_view", tab))
    key = "view_steps" if is_stepper else f"projected_{tab}"
    with st.container(key="explanation"), st.container(key=key):
        if asked:
            show_question(view, chosen)
        elif tab == "decode":
            _decode(view, chosen, shown)
        elif not shown:
            quiet("There are no tokens to explain. Type a few words above.")
        elif tab == "steps":
            _steps(space, shown)
        else:
            show_figures(*_figures(tab, space, shown), key=f"encode_{tab}", bundle=EXPLANATION)


def _figures(tab: str, space: Workspace, shown: Shown) -> list[Figure]:
    chosen, encoding, token, focus = shown
    if tab == "word":
        return one_word(chosen, encoding, focus)
    if tab == "stages":
        return stage_list(chosen, encoding)
    if tab == "bytes":
        return [by_byte(encoding, chosen.notation, token)]
    return [choose_sides(space, shown)]


def _steps(space: Workspace, shown: Shown) -> None:
    view, (chosen, encoding, _, _) = space.view(EncodeView), shown
    with st.container(), st.spinner("Recording the steps…"):
        run = _run_of(chosen, encoding)
        quiet(whole_words_note(chosen.tokenizer.bpe, encoding))
    show_stepper(run, view, "encoding_step")

    def offer_copy() -> None:
        copy = offline_copy(run, view.encoding_step, hide_answer=view.hide_answer)
        download("bpe-encoding.html", copy, "Offline copy")
        quiet(what_it_lacks(run, view.encoding_step))

    popover("Keep these steps", "offline", offer_copy, size="small")


@remember
def _run_of(chosen: Handle, encoding: Encoding) -> Run:
    text, specials, key = encoding.text, encoding.special_tokens, f"{chosen.key} {encoding.key}"
    with turn_for(len(text)):
        run = record_encoding(text, chosen.tokenizer, chosen.notation, special_tokens=specials)
    # It only refers to the tokenizer, or each edit would weigh a whole one.
    return replace(run, key=key, load=lambda: chosen.notation)


@dataclass
class LinkedIds:
    written: str = ""  # what the address said of the ids in the box


def _decode(view: EncodeView, chosen: Handle, shown: Shown | None) -> None:
    tokenizer, notation, linked = chosen.tokenizer, chosen.notation, browser_stored(LinkedIds)
    box = browser_stored(Answer, "TypedIds")
    if view.ids != linked.written:  # a link wins over what the browser remembers
        box.write("" if view.ids == LEFT_OUT else view.ids)
    placeholder = "Leave this blank to decode the ids above" if shown else "[257, 259]"
    typed = ids_box(box, placeholder, tokenizer.vocab_size)
    if typed is None and view.ids == LEFT_OUT != linked.written:
        notice("This link lacks its ids, which were too many for an address. Paste them here.")
        return
    written = " ".join(map(str, typed or ()))
    linked.written = written if len(written) <= LONGEST_VALUE else LEFT_OUT
    if view.ids != linked.written:
        view.ids = linked.written
        st.rerun()  # the address and Share are written before the box is read
    ids = shown.encoding.ids if typed is None and shown else typed
    if ids:
        show_figures(*decoding(ids, tokenizer, notation), key="encode_decoding", bundle=EXPLANATION)
