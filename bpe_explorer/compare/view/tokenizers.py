"""Which tokenizer? The three measures, the tokens, and how their count follows the merges."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe_explorer.charts.chart import Chart
from bpe_explorer.charts.view import fold_table, show_chart
from bpe_explorer.compare.by_merges import counts_of, cut_short
from bpe_explorer.compare.charts import curve_chart
from bpe_explorer.compare.notes import caveats
from bpe_explorer.compare.passages import passage_count, passage_panels
from bpe_explorer.compare.scores import Score, verdict
from bpe_explorer.compare.texts import word_count
from bpe_explorer.compare.view.gain import show_gain
from bpe_explorer.compare.view.scores import finished_scores, score_all, show_scores
from bpe_explorer.compare.view.texts import choose_measure, chosen_texts, offer_large_corpus
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.page_views import CompareView
from bpe_explorer.corpus.scene import names_in
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.picker.handle import Handle, fixed_baselines, word_baseline
from bpe_explorer.picker.view.compared import (
    choose_compared,
    published_handles,
    trained_handles,
    with_start,
)
from bpe_explorer.server import limits
from bpe_explorer.server.cache import remember
from bpe_explorer.server.messages import finding, notice, quiet
from bpe_explorer.server.widgets import bind_number, bind_widget
from bpe_explorer.tokens.view import show_figures


def show_tokenizers(space: Workspace, controls: DeltaGenerator) -> None:
    scene, view = space.scene, space.view(CompareView)
    with controls:
        choose_measure(space)
    with st.container(gap="xsmall"):  # so that a progress bar does not rebuild the charts
        texts = chosen_texts(space)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            hidden = _choose_rows(view, space.run().name)
            names = choose_compared(space)
        bpe, *trained = trained_handles(space, texts.training, names)
        handles = [*fixed_baselines(), word_baseline(texts.training), bpe, *trained]
        handles = [each for each in handles if each.label not in hidden]
        handles += _published_for(texts.measured, with_start(space, names))
        handles.sort(key=lambda each: each.is_extension)  # after the model that it started from
        scores = score_all(handles, texts)
        small_print = show_gain(space, texts) if scene.method.in_effect().start else ""
    total = bpe.run.total if bpe.run and bpe in handles else 0
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        merges = _choose_merges(view, total)
        if merges < total:
            at = handles.index(bpe)
            handles[at] = bpe.first(merges)
            scores[at] = cut_short(bpe, scores[at], merges, texts.measured)
        with st.container():
            finding(*verdict(scores, word_count(texts.measured)))
    if not (texts.measured.size and scores):
        return
    cut = f"BPE uses {merges:,} of its {total:,} merges." if merges < total else ""
    finished = finished_scores(scores, texts, view.d_model, cut)
    with st.container(gap="xsmall"):
        show_scores(finished, f"{small_print} {caveats(space, handles, texts)}".strip())
        if finished.few_words:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                with st.container(width=1040):
                    quiet(finished.few_words)
                offer_large_corpus(space)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        passage = _choose_passage(view, texts.measured)
    show_figures(passage_panels(handles, scores, texts.measured, passage), key="passage_panels")
    with st.container():
        if total:
            st.space("xxsmall")
            show_chart(_curve(bpe, scores, texts.measured, texts.name, merges))
    fold_table("All the figures", finished.table, "comparison.csv")


@remember
def _curve(bpe: Handle, scores: list[Score], text: Corpus, name: str, merges: int) -> Chart:
    return curve_chart(scores, counts_of(bpe, text), merges, name)


def _choose_rows(view: CompareView, on_merges: str) -> list[str]:
    """Draw a switch for each row that comes unasked, and return the names of those that are off."""
    rows = list(dict.fromkeys(["character", "byte", "word", "BPE", on_merges]))
    shown = [name for name in rows if name not in names_in(view.hidden)]

    def use(chosen: list[str]) -> None:
        view.hidden = ",".join(name for name in rows if name not in chosen)

    st.pills(
        "Tokenizers in view",
        rows,
        selection_mode="multi",
        label_visibility="collapsed",
        **bind_widget("rows", shown, use),
    )
    return [name for name in rows if name not in shown]


def _choose_merges(view: CompareView, total: int) -> int:
    """Draw the slider, and return how many of its merges BPE uses."""
    merges = total if view.first_merges is None else min(view.first_merges, total)

    def use(chosen: int) -> None:
        view.first_merges = chosen if chosen < total else None

    if total:
        slider = bind_widget(f"merges_of_{total}", merges, use)
        with st.container(key="projected_merges", width=340):
            st.slider("Number of BPE merges", 0, total, **slider)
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


def _choose_passage(view: CompareView, text: Corpus) -> int:
    count = passage_count(text)
    if count == 1:
        st.markdown("**The tokens**", width="stretch")
        return 1
    passage = max(1, min(view.passage, count))
    st.markdown("**The tokens** of passage", width="content")
    st.number_input(
        "Passage",
        width=130,
        label_visibility="collapsed",
        **bind_number("passage", passage, partial(setattr, view, "passage")),
    )
    st.markdown(f"of {count:,}", width="stretch")
    return passage
