"""Which tokenizer? The three measures, the tokens, and how their count follows the merges."""

from functools import partial

import streamlit as st

from bpe_explorer.charts.view import finished_table, fold, show_chart, show_chart_row, show_table
from bpe_explorer.compare.by_merges import counts_of
from bpe_explorer.compare.charts import curve_chart, score_charts
from bpe_explorer.compare.notes import caveats, loss_note
from bpe_explorer.compare.passages import passage_count, passage_panels
from bpe_explorer.compare.scores import score_all, score_table, verdict
from bpe_explorer.compare.texts import Texts
from bpe_explorer.compare.view.texts import chosen_texts, too_long_for_published
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.page_views import CompareView
from bpe_explorer.corpus.scene import Scene, names_in
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.picker.gain import UNTRAINED
from bpe_explorer.picker.handle import Handle, fixed_baselines, word_baseline
from bpe_explorer.picker.loss import in_a_list
from bpe_explorer.picker.view.compared import compared_names, published_handles, trained_handles
from bpe_explorer.server.messages import finding, notice, quiet
from bpe_explorer.server.navigation import is_projecting
from bpe_explorer.server.widgets import bind_number, bind_widget, row
from bpe_explorer.tokens.view import show_figures


def show_tokenizers(space: Workspace) -> None:
    view, texts = space.view(CompareView), chosen_texts(space)
    hidden = [name for name, is_on in _rows(space).items() if not is_on]
    bpe, *trained = trained_handles(space, texts.training)
    total = bpe.run.total if bpe.run and bpe.label not in hidden else 0
    merges = total if view.first_merges is None else min(view.first_merges, total)
    handles = [*fixed_baselines(), word_baseline(texts.training)]
    handles += [bpe.first(merges) if merges < total else bpe, *trained]
    handles = [each for each in handles if each.label not in hidden]
    handles += _published_for(texts, space.scene)
    handles.sort(key=lambda each: each.is_extension)  # after the model that it started from
    scores = score_all(handles, texts)
    finding(*verdict(scores))
    if not (texts.measured.size and scores):
        return
    with st.container(key="projected_scores", gap="xsmall"):
        show_chart_row(*score_charts(scores, texts))
        with row(gap="small"):
            if total:
                _choose_merges(view, merges, total)
            quiet(loss_note({each.name: each.loss for each in scores}))
    if is_projecting():
        return
    quiet(_small_print(space.scene, handles, texts, hidden))
    passage = _choose_passage(view, texts.measured)
    show_figures(*passage_panels(handles, scores, texts, passage), key="passage_panels")

    def details() -> None:
        if total:
            show_chart(curve_chart(scores, counts_of(bpe, texts.measured), merges, texts.name))
        table = finished_table(score_table(scores, texts, view.d_model), "Text", "d_model")
        show_table(table, "comparison.csv")

    fold("All the figures", "figures", details)


def _rows(space: Workspace) -> dict[str, bool]:
    """Tell for each row that comes unasked whether it is switched on."""
    hidden = names_in(space.view(CompareView).hidden)
    return {
        name: name not in hidden for name in ("character", "byte", "word", "BPE", space.run().name)
    }


def choose_rows(space: Workspace) -> None:
    rows = _rows(space)

    def use(chosen: list[str]) -> None:
        space.view(CompareView).hidden = ",".join(name for name in rows if name not in chosen)

    shown = bind_widget("rows", [name for name, is_on in rows.items() if is_on], use)
    st.pills("Tokenizers", list(rows), selection_mode="multi", **shown)


def _choose_merges(view: CompareView, merges: int, total: int) -> None:
    def use(chosen: int) -> None:
        view.first_merges = chosen if chosen < total else None

    slider = bind_widget(f"merges_of_{total}", merges, use)
    st.slider("Number of BPE merges", 0, total, width=340, **slider)


def _published_for(texts: Texts, scene: Scene) -> list[Handle]:
    handles = published_handles(scene)
    if handles and (advice := too_long_for_published(texts)):
        notice(advice)
        return []
    return handles


def _small_print(scene: Scene, handles: list[Handle], texts: Texts, hidden: list[str]) -> str:
    """Name each choice that the charts do not show."""
    sentences = [caveats(scene, texts, "BPE" not in hidden)]
    if hidden:
        sentences.append(f"You have switched off {in_a_list(hidden)}.")
    sentences += [
        f"{each.label} is here because it is the tokenizer chosen on Encode."
        for each in handles
        if not scene.compared and each.name in compared_names(scene)
    ]
    if scene.method.in_effect().start:
        sentences.append(UNTRAINED)
    return " ".join(sentences).strip()


def _choose_passage(view: CompareView, text: Corpus) -> int:
    count = passage_count(text)
    passage = max(1, min(view.passage, count))
    if count == 1:
        st.markdown("**The tokens**")
    else:
        box = bind_number("passage", passage, partial(setattr, view, "passage"))
        st.number_input(f"The tokens of passage (1 to {count:,})", width=340, **box)
    return passage
