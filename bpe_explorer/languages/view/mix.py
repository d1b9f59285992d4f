"""Who is in the training text?"""

import streamlit as st

from bpe_explorer.charts.chart import Chart, table_to_csv
from bpe_explorer.charts.view import download_csv, show_chart
from bpe_explorer.corpus.page_views import LanguagesView
from bpe_explorer.corpus.scene import as_listed, names_in
from bpe_explorer.languages.mix import MOST_MERGES, mix_chart, mix_note, mix_verdict, trial
from bpe_explorer.languages.texts import ENGLISH, ParallelTexts, holds_a_line_of
from bpe_explorer.server.cache import remember
from bpe_explorer.server.messages import finding, quiet
from bpe_explorer.server.widgets import bind_field, bind_widget


def show_mix(view: LanguagesView, parallel: ParallelTexts) -> None:
    training = parallel.training_texts
    options = [name for name in training if name != ENGLISH]
    mix = [name for name in names_in(view.mix) if name in options]
    merges = min(view.mix_merges, MOST_MERGES)
    with st.container(horizontal=True, gap="small"):
        st.multiselect(
            "Train on English and",
            options,
            **bind_widget("mix", mix, lambda names: setattr(view, "mix", as_listed(names))),
        )
        budget = bind_field(view, "mix_merges", "budget", merges)
        st.slider("Merges", 0, MOST_MERGES, step=50, width=280, **budget)
    # In the order of the list and not of the clicks, which could decide a tie.
    texts = {name: text for name, text in training.items() if name in (ENGLISH, *mix)}
    verdict, chart, note, csv = _finished(texts, merges, parallel.passages, parallel.name)
    finding(*verdict)
    with st.container(key="projected_mix"):
        show_chart(chart)
    quiet(note)
    download_csv("training-mix.csv", csv)


@remember
def _finished(
    training: dict[str, str], merges: int, passages: dict[str, str], text_name: str
) -> tuple[tuple[str, str], Chart, str, bytes]:
    """Make all that the page shows, once for a whole class. English is the first training text."""
    texts = list(training.values())
    alone, mixed = trial(texts[:1], merges, passages), trial(texts, merges, passages)
    chart = mix_chart(alone, mixed, list(training)[1:], text_name)
    is_seen = any(holds_a_line_of(text, passage) for text in texts for passage in passages.values())
    note = mix_note(alone, mixed, merges, is_seen)
    return mix_verdict(alone.costs, mixed.costs), chart, note, table_to_csv(chart.data)
