"""Measuring the tokenizers, and showing their figures."""

from typing import NamedTuple

import streamlit as st

from bpe_explorer.charts.chart import Chart
from bpe_explorer.charts.view import Table, finished_table, show_chart_row
from bpe_explorer.compare.charts import score_charts
from bpe_explorer.compare.notes import few_words_note, loss_note
from bpe_explorer.compare.scores import Score, score, score_table
from bpe_explorer.compare.texts import Texts
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember
from bpe_explorer.server.messages import progress_bar, quiet


class FinishedScores(NamedTuple):
    charts: list[Chart]
    table: Table
    losses: str
    few_words: str


def score_all(handles: list[Handle], texts: Texts) -> list[Score]:
    scores = []
    with progress_bar("Measured {done} of {total} tokenizers", texts.measured.size) as progress:
        for done, handle in enumerate(handles):
            progress(done, len(handles))
            scores.append(score(handle, texts))
    return scores


@remember
def finished_scores(
    scores: list[Score], texts: Texts, d_model: int, remark: str = ""
) -> FinishedScores:
    """Make the charts and the table once for a whole class. The `remark` goes on each chart."""
    table = score_table(scores, texts, d_model)
    return FinishedScores(
        score_charts(scores, table, f"Measured on: {texts.name}\n{remark}"),
        finished_table(table, "Text", "d_model"),
        loss_note({each.name: each.loss for each in scores}),
        few_words_note(scores, texts.training),
    )


def show_scores(finished: FinishedScores, caveats: str) -> None:
    with st.container(key="projected_scores", gap="xsmall"):
        show_chart_row(*finished.charts)
        if finished.losses:
            quiet(finished.losses)
    if caveats:
        quiet(caveats)
