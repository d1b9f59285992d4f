"""The heat map of costs, and the tokens behind one of them."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe_explorer.charts.chart import LOSES_TEXT, Chart, table_to_csv
from bpe_explorer.charts.view import download_csv, show_chart
from bpe_explorer.corpus.page_views import LanguagesView
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.languages.costs import (
    ENGLISH_BPE,
    Costs,
    cost_verdict,
    costs_under,
    dearest_first,
    line_panels,
)
from bpe_explorer.languages.heat_map import cost_table, heat_map
from bpe_explorer.languages.texts import ParallelTexts
from bpe_explorer.languages.view.extension import offer_to_teach, show_gain
from bpe_explorer.picker.handle import Handle, fixed_baselines
from bpe_explorer.picker.view.compared import choose_compared, published_handles, trained_handles
from bpe_explorer.server.cache import remember
from bpe_explorer.server.messages import finding, quiet
from bpe_explorer.server.widgets import bind_field, row
from bpe_explorer.tokens.view import show_figures

YOUR_BPE = "your BPE"


def show_costs(space: Workspace, texts: ParallelTexts, controls: DeltaGenerator) -> None:
    passages, view = texts.passages, space.view(LanguagesView)
    with controls:
        choose_compared(space)
    published, trained = published_handles(space.scene), trained_handles(space, space.scene.corpus)
    # By the name that a visitor sorts by. An extension leads, or else a real model.
    extended = [each for each in trained if each.is_extension]
    handles = {each.label: each for each in (*extended, *published, ENGLISH_BPE)}
    handles |= {f"your {each.label}": each for each in trained if not each.is_extension}
    handles |= {each.label: each for each in reversed(fixed_baselines())}
    found, tokenizer, chart, csv = _finished(handles, passages, texts.name, view.sort_by)
    order = dearest_first(found[tokenizer])
    language = view.language if view.language in passages else order[0]
    with st.container(gap="xsmall"):
        small_print = show_gain(space, passages) if space.scene.method.in_effect().start else ""
        with row():
            with st.container():
                verdict = cost_verdict(tokenizer, found[tokenizer])
                # Under an extension, its gain is the one headline.
                finding(*(("", " ".join(verdict)) if small_print else verdict))
            offer_to_teach(space, handles[tokenizer], order, texts)
    with st.container(horizontal=True, gap="medium"):
        with st.container(gap="xsmall"):
            with st.container(key="projected_costs"):
                show_chart(chart)
            note = f"{texts.provenance} {small_print}".strip()
            if any(cost.loss.is_serious for each in found.values() for cost in each.values()):
                note += (
                    f" {LOSES_TEXT} marks lost text, which looks cheap. Its tooltip names the loss."
                )
            if YOUR_BPE not in found:
                note += (
                    " Your BPE has no column, as it has learned too little to differ from bytes."
                )
            quiet(note)
            download_csv("token-costs.csv", csv)
        with st.container(width=500, gap="xsmall"):
            with st.container(horizontal=True, gap="xsmall"):
                st.selectbox("Sort by", found, **bind_field(view, "sort_by", shown=tokenizer))
                st.selectbox("Tokens of", passages, **bind_field(view, "language", shown=language))
            show_figures(line_panels(handles[tokenizer], passages, language), key="lines")


@remember
def _finished(
    handles: dict[str, Handle], passages: dict[str, str], text_name: str, sort_by: str
) -> tuple[dict[str, Costs], str, Chart, bytes]:
    """Find the costs, the column to sort by, the heat map and its download, once for a class."""
    found = {name: costs_under(each, passages) for name, each in handles.items()}
    if _repeats(found[YOUR_BPE], found["byte"]):  # nobody asked for this one
        del found[YOUR_BPE]
    tokenizer = sort_by if sort_by in found else next(iter(found))
    table = cost_table(found, dearest_first(found[tokenizer]), text_name)
    return found, tokenizer, heat_map(table, text_name), table_to_csv(table)


def _repeats(costs: Costs, in_bytes: Costs) -> bool:
    """Say whether a tokenizer learned so little that its column only repeats that of bytes."""
    shares = (cost.measured.tokens / in_bytes[name].measured.tokens for name, cost in costs.items())
    return all(0.97 <= share <= 1 for share in shares)
