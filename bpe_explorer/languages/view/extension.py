"""Teaching a model the language that pays most, and what that gained."""

import re
from itertools import takewhile

import streamlit as st

from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.method import MODELS, Method
from bpe_explorer.corpus.page_views import LanguagesView
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.languages.costs import costs_under
from bpe_explorer.languages.texts import ENGLISH, ParallelTexts, holds_a_line_of
from bpe_explorer.picker.gain import before_extension, gain_caveats, gain_verdict
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.loss import in_a_list
from bpe_explorer.server.cache import remember
from bpe_explorer.server.messages import finding
from bpe_explorer.server.session import guarded

EXAMPLE, USUAL_MODEL = "gpt2-hindi", "gpt2"


def offer_to_teach(
    space: Workspace, shown: Handle, dearest_first: list[str], texts: ParallelTexts
) -> None:
    """Offer to teach the tokenizer on show, or else GPT-2, the dearest language that it lacks."""
    scene, training = space.scene, texts.training_texts
    start = scene.method.start if shown.is_extension else shown.name
    start = start if start in MODELS else USUAL_MODEL
    corpus = scene.corpus.text if start == scene.method.in_effect().start else ""
    taught = [name for name, text in training.items() if text in corpus]
    dearer = takewhile(lambda name: name != ENGLISH, dearest_first)
    language = next((name for name in dearer if name in training and name not in taught), None)
    if not language:
        return

    def teach() -> None:
        names, example = [*taught, language], Corpus.from_example(EXAMPLE)
        text = "\n".join(training[name] for name in names)
        new = Corpus(text, f"Training text in {in_a_list(names)}")
        space.use_training(example if text == example.text.strip() else new, Method(start=start))
        st.switch_page("pages/merges.py")

    name = re.sub(r"[!-/:-@[-`{-~]", r"\\\g<0>", language)  # a label is read as Markdown
    st.button(f"Teach {MODELS[start]} some {name}", on_click=guarded(teach), size="small")


def show_gain(space: Workspace, passages: dict[str, str]) -> str:
    """Say which unseen language gains most, and return the small print for under the heat map."""
    scene = space.scene
    before = before_extension(scene.method.start, scene.corpus, space.scene.bpe_settings)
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
        finding(*gain_verdict(before, after, text, english, space.view(LanguagesView).d_model))
    aside = "The corpus holds none of these passages."
    if seen:
        aside = f"These look too cheap, as the corpus holds some of their text: {', '.join(seen)}."
    return f"{aside} {gain_caveats(scene.method.start, before)}"


@remember
def _seen(corpus: Corpus, passages: dict[str, str]) -> list[str]:
    text = corpus.text
    return [name for name, passage in passages.items() if holds_a_line_of(text, passage)]
