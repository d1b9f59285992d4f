"""Which tokenizer? The figures, and under them the tokens."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe.app.charts.view import show_charts
from bpe.app.compare.caveats import with_caveats
from bpe.app.compare.choices import CompareChoices
from bpe.app.compare.passages import passage_count, passage_panels
from bpe.app.compare.scores import score_table, scores_csv, verdict
from bpe.app.compare.view.texts import choose_measure, chosen_texts, score_all
from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.workspace import Workspace
from bpe.app.picker.lineup import Entrant, fixed_baselines, word_baseline
from bpe.app.picker.view.lineup import choose_lineup, published_entrants, trained_entrants
from bpe.app.server import limits
from bpe.app.server.files import download
from bpe.app.server.messages import notice
from bpe.app.server.session import kept
from bpe.app.server.widgets import showing_number


def show_tokenizers(space: Workspace, controls: DeltaGenerator) -> None:
    with controls:
        choose_measure(space)
        names = choose_lineup(space)
    with st.container(gap="xsmall"):  # so that a progress bar does not rebuild the charts
        texts = chosen_texts(space)
        entrants = [
            *fixed_baselines(),
            word_baseline(texts.training),
            *trained_entrants(space, texts.training, names),
            *_published_for(texts.measured, names),
        ]
        scores = score_all(entrants, texts)
    note = with_caveats(texts.note, space, texts.measured)
    show_charts(score_table(scores, texts.beside, *verdict(scores), note), key="scores")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        passage = _choose_passage(texts.measured)
        download("comparison.csv", partial(scores_csv, scores), "Figures as CSV", size="small")
    show_charts(passage_panels(entrants, texts.measured, passage), key="passage_panels")


def _published_for(text: Corpus, names: list[str]) -> list[Entrant]:
    entrants = published_entrants(names)
    if entrants and text.size > limits.PUBLISHED_TEXT_BYTES:
        notice(
            f"Published tokenizers take up to {limits.PUBLISHED_TEXT_BYTES // limits.MB} MB "
            "here. Measure on the held-out end to see them."
        )
        return []
    return entrants


def _choose_passage(text: Corpus) -> int:
    choices, count = kept(CompareChoices), passage_count(text)
    if count == 1:
        st.markdown("**The tokens**", width="stretch")
        return 1
    passage = max(1, min(choices.passage, count))
    st.markdown("**The tokens** of passage", width="content")
    st.number_input(
        "Passage",
        width=130,
        label_visibility="collapsed",
        **showing_number("passage", passage, partial(setattr, choices, "passage")),
    )
    st.markdown(f"of {count:,}", width="stretch")
    return passage
