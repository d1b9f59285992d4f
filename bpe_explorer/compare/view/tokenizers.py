"""Which tokenizer? The three measures, how they follow the merges, and the tokens."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe_explorer.charts.view import show_chart, show_chart_row
from bpe_explorer.compare.by_merges import cut_short, measure_by_merges
from bpe_explorer.compare.charts import curve_charts, trade_off_chart
from bpe_explorer.compare.passages import passage_count, passage_panels
from bpe_explorer.compare.scores import quoted, trade_off, verdict, with_caveats
from bpe_explorer.compare.view.texts import (
    choose_measure,
    chosen_texts,
    score_all,
    show_score_table,
    show_scores,
)
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.scene import Scene
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.picker.handle import Handle, fixed_baselines, word_baseline
from bpe_explorer.picker.view.compared import choose_compared, published_handles, trained_handles
from bpe_explorer.server import limits
from bpe_explorer.server.messages import finding, notice, quiet
from bpe_explorer.server.widgets import bind_number, bind_widget
from bpe_explorer.tokens.view import show_figures


def show_tokenizers(space: Workspace, controls: DeltaGenerator) -> None:
    with controls:
        choose_measure(space)
        names = choose_compared(space)
    with st.container(gap="xsmall"):  # so that a progress bar does not rebuild the charts
        texts = chosen_texts(space)
        baselines = [*fixed_baselines(), word_baseline(texts.training)]
        bpe, *trained = trained_handles(space, texts.training, names)
        handles = [*baselines, bpe, *trained, *_published_for(texts.measured, names)]
        scores = score_all(handles, texts)
    note = with_caveats(texts.note, space, handles, *filter(None, (texts.measured, texts.beside)))
    total = bpe.run.total if bpe.run else 0
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        merges = _choose_merges(space, total)
        if merges < total:
            at = len(baselines)
            handles[at], scores[at] = cut_short(bpe, scores[at], merges, texts)
        with st.container():
            finding(*verdict(scores))
    if not texts.measured.size:
        return
    with st.container(gap="xsmall"):
        cut = f"BPE uses {merges:,} of its {total:,} merges." if merges < total else ""
        show_scores(scores, texts, cut)
        if note:
            quiet(note)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        passage = _choose_passage(space.scene, texts.measured)
    show_figures(passage_panels(handles, texts.measured, passage), key="passage_panels")

    by_merges = measure_by_merges(bpe, texts.measured)
    with st.container():
        if total:
            st.subheader("Each merge trades a larger vocabulary for fewer tokens", anchor=False)
            show_chart_row(*curve_charts(scores, by_merges, merges, texts))
    st.subheader("What the trade-off costs", anchor=False)
    quiet(trade_off(scores, space.scene.d_model))
    show_chart(trade_off_chart(scores, by_merges, merges, texts))
    with st.container(gap="xsmall"):
        show_score_table(scores, texts, space.scene.d_model, "comparison.csv")
        if texts.beside:
            quiet(f"Choose New text above to change the new text: {quoted(texts.beside)}")


def _choose_merges(space: Workspace, total: int) -> int:
    """Draw the slider, and return how many of its merges BPE uses."""
    scene = space.scene
    merges = scene.merges_in_use(total)

    def use(chosen: int) -> None:
        scene.first_merges, scene.encoding_step = chosen if chosen < total else None, 0

    if total:
        slider = bind_widget(f"merges_of_{total}", merges, use)
        st.slider("Number of BPE merges", 0, total, width=340, **slider)
    return merges


def _published_for(text: Corpus, names: list[str]) -> list[Handle]:
    handles = published_handles(names)
    if handles and text.size > limits.PUBLISHED_TEXT_BYTES:
        notice(
            f"Published tokenizers take up to {limits.PUBLISHED_TEXT_BYTES // limits.MB} MB "
            "here. Measure on the held-out text to see them."
        )
        return []
    return handles


def _choose_passage(scene: Scene, text: Corpus) -> int:
    count = passage_count(text)
    if count == 1:
        st.markdown("**The tokens**", width="stretch")
        return 1
    passage = max(1, min(scene.passage, count))
    st.markdown("**The tokens** of passage", width="content")
    st.number_input(
        "Passage",
        width=130,
        label_visibility="collapsed",
        **bind_number("passage", passage, partial(setattr, scene, "passage")),
    )
    st.markdown(f"of {count:,}", width="stretch")
    return passage
