"""Who is in the training text?"""

from functools import partial

import streamlit as st

from bpe_explorer.charts.view import download_table, show_chart
from bpe_explorer.corpus.scene import Scene, as_listed, names_in
from bpe_explorer.languages.mix import MOST_MERGES, mix_chart, mix_note, mix_verdict, trial
from bpe_explorer.languages.texts import ENGLISH, ParallelTexts
from bpe_explorer.server.messages import finding, quiet
from bpe_explorer.server.widgets import bind_widget


def show_mix(scene: Scene, parallel: ParallelTexts) -> None:
    languages, passages = parallel.languages, parallel.passages
    options = [name for name, each in languages.items() if each.training and name != ENGLISH]
    mix = [name for name in names_in(scene.mix) if name in options]
    merges = min(scene.mix_merges, MOST_MERGES)
    with st.container(horizontal=True, gap="small"):
        use_merges = partial(setattr, scene, "mix_merges")
        st.multiselect(
            "Train on English and",
            options,
            **bind_widget("mix", mix, lambda names: setattr(scene, "mix", as_listed(names))),
        )
        st.slider(
            "Merges",
            0,
            MOST_MERGES,
            step=50,
            width=280,
            **bind_widget("budget", merges, use_merges),
        )
    # In the order of the list and not of the clicks, which could decide a tie.
    texts = [each.training for name, each in languages.items() if name in (ENGLISH, *mix)]
    alone, mixed = trial(texts[:1], merges, passages), trial(texts, merges, passages)
    finding(*mix_verdict(alone.costs, mixed.costs))
    chart = mix_chart(alone, mixed, mix, parallel.name)
    show_chart(chart)
    lines = (line for passage in passages.values() for line in passage.splitlines() if line.strip())
    is_seen = any(line in text for line in lines for text in texts)
    quiet(mix_note(alone, mixed, merges, is_seen))
    download_table("training-mix.csv", chart.data)
