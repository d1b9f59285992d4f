"""What size?"""

import streamlit as st

from bpe.settings import Settings
from bpe_explorer.charts.chart import Chart
from bpe_explorer.charts.view import Table, choose_d_model, finished_table, show_chart, show_table
from bpe_explorer.compare.notes import caveats, loss_note
from bpe_explorer.compare.scores import Score, score_all
from bpe_explorer.compare.sizes import (
    Sweep,
    size_chart,
    size_table,
    size_verdict,
    sweep,
    sweep_settings,
)
from bpe_explorer.compare.texts import Texts, held_out_texts
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import LARGE
from bpe_explorer.corpus.page_views import CompareView
from bpe_explorer.corpus.training import train
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.picker.view.compared import published_handles, trained_handles
from bpe_explorer.server.cache import remember
from bpe_explorer.server.messages import finding, quiet
from bpe_explorer.server.session import guarded
from bpe_explorer.server.widgets import bind_widget
from bpe_explorer.tokens.wording import RARE


def show_size(space: Workspace) -> None:
    corpus, settings = space.scene.corpus, space.scene.bpe_settings
    texts = held_out_texts(corpus)
    found = sweep(texts.training, texts.measured, sweep_settings(settings))
    others = trained_handles(space, texts.training, with_bpe=False)
    others += published_handles(space.scene)
    scores = score_all(others, texts)
    run = train(corpus, settings)
    finding(size_verdict(found.doublings()))
    current = run.tokenizer.vocab_size
    offered = [size.vocab_size for size in found.doublings(current)]
    chosen = current if current in offered else None

    def adopt(size: int) -> None:
        space.use_plain_bpe(max_merges=max(0, size - (current - run.total)))

    left, right = st.columns(2, gap="medium")
    with right, st.container(gap="xsmall"):
        st.pills(
            "Click a vocabulary size to train BPE with it",
            offered,
            format_func="{:,}".format,
            required=True,
            **bind_widget(f"size_{current}_of_{len(offered)}", chosen, adopt),
        )
        place = st.container(gap="xsmall")
        d_model = choose_d_model(space.view(CompareView))
        chart, table = _finished(texts, settings, current, scores, d_model, found)
        with place:
            show_table(table, "vocabulary-sizes.csv")
        if corpus.size < Corpus.from_example(LARGE).size:
            st.button("Try a large corpus", on_click=guarded(lambda: space.use_example(LARGE)))
    with left, st.container(key="projected_sizes"):
        show_chart(chart)
    quiet(
        f"{caveats(space.scene, texts, has_bpe=True)} A gain is the share of held-out "
        "tokens that one doubling saves. Rare tokens are learned tokens that training uses fewer "
        f"than {RARE} times."
    )
    quiet(loss_note({"BPE": found.loss} | {each.name: each.loss for each in scores}))


@remember
def _finished(
    texts: Texts, settings: Settings, current: int, others: list[Score], d_model: int, _found: Sweep
) -> tuple[Chart, Table]:
    """Make the chart and table once for a whole class. The texts and settings decide `_found`."""
    table = size_table(_found.doublings(current), current, texts, d_model)
    return size_chart(_found, current, others, texts), finished_table(
        table, "Text", "d_model", "Current", percent=("Gain", "Rare tokens")
    )
