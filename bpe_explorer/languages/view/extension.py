"""Teaching a model the language that pays most, and what that gained."""

import re

import streamlit as st

from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.corpus.method import MODELS
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.languages.costs import costs_under
from bpe_explorer.languages.texts import ENGLISH, holds_a_line_of
from bpe_explorer.picker.gain import before_extension, gain_caveats, gain_verdict
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.published import open_by_name
from bpe_explorer.server.cache import remember
from bpe_explorer.server.messages import finding
from bpe_explorer.server.navigation import open_next
from bpe_explorer.server.session import guarded

EXAMPLE, USUAL_MODEL = "gpt2-hindi", "gpt2"


def offer_to_teach(space: Workspace, shown: Handle, language: str, training: str) -> None:
    """Offer to extend the tokenizer on show, or else GPT-2, on a language's training text."""
    start = shown.name if shown.name in MODELS else USUAL_MODEL

    def teach() -> None:
        open_by_name(start)  # if it does not open, the visitor keeps their corpus
        if training == EXAMPLES[EXAMPLE].read().strip():
            space.use_example(EXAMPLE)
        else:
            space.use_corpus(Corpus(training, f"{language} training text"))
        space.use_algorithm("bpe")
        space.use_start(start)
        open_next("merges")

    name = re.sub(r"[!-/:-@[-`{-~]", r"\\\g<0>", language)  # a label is read as Markdown
    st.button(f"Teach {MODELS[start]} some {name}", on_click=guarded(teach), size="small")


def show_gain(space: Workspace, passages: dict[str, str]) -> str:
    """Say which unseen language gains most, and return the small print for under the heat map."""
    scene = space.scene
    before = before_extension(scene.method.start, scene.corpus, space.settings_under("bpe"))
    after = Handle.from_run(space.run())
    old, new = costs_under(before, passages), costs_under(after, passages)
    seen = _seen(scene.corpus, passages)
    shares = {
        name: new[name].measured.tokens / (old[name].measured.tokens or 1)
        for name in passages
        if name not in seen
    }
    if shares:
        name = min(shares, key=shares.__getitem__)
        text, english = (Corpus(passages[each], f"the {each} passage") for each in (name, ENGLISH))
        finding(*gain_verdict(before, after, text, english, scene.d_model))
    aside = "The corpus holds none of these passages."
    if seen:
        aside = f"These look too cheap, as the corpus holds some of their text: {', '.join(seen)}."
    return f"{aside} {gain_caveats(scene.method.start, before)}"


@remember
def _seen(corpus: Corpus, passages: dict[str, str]) -> list[str]:
    text = corpus.text
    return [name for name, passage in passages.items() if holds_a_line_of(text, passage)]
