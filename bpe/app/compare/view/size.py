"""What size?"""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe.app.charts.figures import Panels
from bpe.app.charts.view import choose_d_model, show_charts
from bpe.app.compare.caveats import with_caveats
from bpe.app.compare.choices import CompareChoices
from bpe.app.compare.sizes import size_plot, size_table, size_verdict, sweep, sweep_settings
from bpe.app.compare.texts import Texts, held_out_note, hold_out
from bpe.app.compare.view.texts import score_all
from bpe.app.corpus.examples import LARGE
from bpe.app.corpus.workspace import Workspace
from bpe.app.picker.view.lineup import (
    choose_lineup,
    offer_real_models,
    published_entrants,
    trained_entrants,
)
from bpe.app.server.progress import progress_bar
from bpe.app.server.session import kept

SMALL_CORPUS = 20_000  # bytes, which fill few doublings


def show_size(space: Workspace, controls: DeltaGenerator) -> None:
    corpus = space.scene.corpus
    training, held_out = hold_out(corpus)
    with controls:
        names = choose_lineup(space)
        offer_real_models(space, names)
        if corpus.size < SMALL_CORPUS:
            st.button("Try a large corpus", on_click=space.use_example, args=(LARGE,))
    with st.container():
        label = "Training until the pairs run out: merge {done}"
        with progress_bar(label, corpus.size) as progress:
            found = sweep(training, held_out, sweep_settings(space.settings_under("bpe")), progress)
        others = trained_entrants(space, training, names, with_bpe=False)
        scores = score_all(others + published_entrants(names), Texts(training, held_out))
    chart = st.container()
    d_model = choose_d_model(kept(CompareChoices))
    panels = Panels(
        [size_plot(found, scores), size_table(found.doublings, d_model)],
        least_width=480,
        title=size_verdict(found.doublings),
        note=with_caveats(
            f"{held_out_note(training, held_out)} Here BPE ignores your limit on merges.",
            space,
            corpus,
        ),
    )
    with chart:
        show_charts(panels, key="sizes")
