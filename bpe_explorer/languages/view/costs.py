"""The heat map of costs, and the tokens behind one of them."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe_explorer.charts.view import download_table, show_chart
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.languages.costs import (
    Costs,
    cost_verdict,
    costs_under,
    dearest_first,
    english_bpe,
    line_panels,
)
from bpe_explorer.languages.heat_map import cost_table, heat_map
from bpe_explorer.languages.texts import ParallelTexts
from bpe_explorer.picker.handle import fixed_baselines
from bpe_explorer.picker.view.compared import (
    choose_compared,
    offer_real_models,
    published_handles,
    trained_handles,
)
from bpe_explorer.server.messages import finding, quiet
from bpe_explorer.server.widgets import bind_widget
from bpe_explorer.tokens.view import show_figures


def show_costs(space: Workspace, texts: ParallelTexts, controls: DeltaGenerator) -> None:
    passages = texts.passages
    with controls:
        names = choose_compared(space)
        offer_real_models(space, names)
    with st.container():
        published = published_handles(names)
        trained = trained_handles(space, space.scene.corpus, names)
    # By the name that a visitor sorts by. A real model comes first, if there is one.
    handles = {each.label: each for each in (*published, english_bpe())}
    handles |= {f"your {each.label}": each for each in trained}
    handles |= {each.label: each for each in reversed(fixed_baselines())}
    found = {name: costs_under(each, passages) for name, each in handles.items()}
    in_bytes = [cost.measured.tokens for cost in found["byte"].values()]
    for name in (f"your {each.label}" for each in trained):
        if _repeats(found[name], in_bytes):
            del found[name]
    tokenizer = space.scene.sort_by if space.scene.sort_by in found else next(iter(found))
    order = dearest_first(found[tokenizer])
    language = space.scene.language if space.scene.language in order else order[0]
    table = cost_table(found, order, texts.name)
    finding(*cost_verdict(tokenizer, found[tokenizer]))
    with st.container(horizontal=True, gap="medium"):
        with st.container(gap="xsmall"):
            show_chart(heat_map(table, texts.name))
            note = texts.provenance
            if table["Unknown tokens"].any():
                note += " ⚠ marks unknown tokens, which look cheap because their text is lost."
            quiet(note)
            download_table("token-costs.csv", table)
        with st.container(width=500, gap="xsmall"):
            with st.container(horizontal=True, gap="xsmall"):
                _choose("Sort by", list(found), tokenizer, space.scene, "sort_by")
                _choose("Tokens of", list(passages), language, space.scene, "language")
            show_figures(line_panels(handles[tokenizer], passages, language), key="lines")


def _repeats(costs: Costs, in_bytes: list[int]) -> bool:
    """Say whether a tokenizer learned so little that its column only repeats that of bytes."""
    pairs = zip(costs.values(), in_bytes, strict=True)
    return all(0.97 * size <= cost.measured.tokens <= size for cost, size in pairs)


def _choose(label: str, options: list[str], value: str, owner: object, field: str) -> None:
    commit = partial(setattr, owner, field)
    st.selectbox(label, options, **bind_widget(f"shown_{field}", value, commit))
