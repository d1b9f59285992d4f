"""What size?"""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe_explorer.charts.view import choose_d_model, download_table, show_chart, show_table
from bpe_explorer.compare.scores import with_caveats
from bpe_explorer.compare.sizes import size_chart, size_table, size_verdict, sweep, sweep_settings
from bpe_explorer.compare.texts import held_out_texts
from bpe_explorer.compare.view.texts import score_all, show_score_table
from bpe_explorer.corpus.examples import LARGE
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.picker.view.compared import (
    choose_compared,
    offer_real_models,
    published_handles,
    trained_handles,
)
from bpe_explorer.server.messages import finding, progress_bar, quiet
from bpe_explorer.server.widgets import bind_widget
from bpe_explorer.tokens.wording import RARE

SMALL_CORPUS = 20_000  # bytes, which fill few doublings


def show_size(space: Workspace, controls: DeltaGenerator) -> None:
    corpus, settings = space.scene.corpus, space.settings_under("bpe")
    texts = held_out_texts(corpus)
    with controls:
        names = choose_compared(space)
        offer_real_models(space, names)
        if corpus.size < SMALL_CORPUS:
            st.button("Try a large corpus", on_click=space.use_example, args=(LARGE,))
    with st.container():
        with progress_bar(
            "Training until the pairs run out: merge {done}", corpus.size
        ) as progress:
            found = sweep(texts.training, texts.measured, sweep_settings(settings), progress)
        others = trained_handles(space, texts.training, names, with_bpe=False)
        others += published_handles(names)
        scores = score_all(others, texts)
        run = space.greedy_run()
    base = run.tokenizer.vocab_size - run.total
    current = run.tokenizer.vocab_size
    sizes = found.doublings(current)
    offered = [size.vocab_size for size in sizes]
    chosen = current if current in offered else None
    finding(size_verdict(found.doublings()))

    def adopt(size: int) -> None:
        space.use_algorithm("bpe")
        space.change_settings(max_merges=max(0, size - base))
        space.scene.first_merges = None

    chart, figures = st.columns([4, 5], gap="medium")
    with chart:
        show_chart(size_chart(found, current, scores, texts))
    with figures, st.container(gap="xsmall"):
        st.pills(
            "Click a vocabulary size to train BPE with it",
            offered,
            format_func="{:,}".format,
            required=True,
            **bind_widget(f"size_{current}_of_{len(sizes)}", chosen, adopt),
        )
        place = st.container()
        table = size_table(sizes, current, texts, choose_d_model(space.scene))
        with place:
            show_table(table, "Text", "d_model", "Current", percent=("Gain", "Rare tokens"))
        download_table("vocabulary-sizes.csv", table)
    note = (
        f"{texts.note} The gain is the share of held-out tokens that a size saves over the row "
        f"above. Rare tokens are learned tokens that training uses fewer than {RARE} times."
    )
    if found.loss.is_serious:
        note += f" With these settings, BPE loses some of the held-out text: {found.loss}."
    quiet(with_caveats(note, space, others, texts.measured))
    if scores:
        show_score_table(scores, texts, space.scene.d_model, "other-tokenizers.csv")
