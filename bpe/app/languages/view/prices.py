"""The heat map of prices, and the tokens behind one of them."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe.app.charts.view import download_table, show_chart
from bpe.app.corpus.workspace import Workspace
from bpe.app.languages.choices import LanguageChoices
from bpe.app.languages.heat_map import cost_table, heat_map
from bpe.app.languages.prices import (
    Prices,
    dearest_first,
    english_bpe,
    line_panels,
    price_verdict,
    prices_under,
)
from bpe.app.picker.lineup import fixed_baselines
from bpe.app.picker.view.lineup import (
    choose_lineup,
    offer_real_models,
    published_entrants,
    trained_entrants,
)
from bpe.app.server.messages import finding, quiet
from bpe.app.server.widgets import showing
from bpe.app.stepper.view import show_figures


def show_prices(space: Workspace, choices: LanguageChoices, controls: DeltaGenerator) -> None:
    passages = choices.texts.passages
    with controls:
        names = choose_lineup(space)
        offer_real_models(space, names)
    with st.container():
        published = published_entrants(names)
        trained = trained_entrants(space, space.scene.corpus, names)
    # By the name that a visitor sorts by. A real model comes first, if there is one.
    entrants = {each.name: each for each in (*published, english_bpe())}
    entrants |= {f"your {each.name}": each for each in trained}
    entrants |= {each.name: each for each in reversed(fixed_baselines())}
    found = {name: prices_under(each, passages) for name, each in entrants.items()}
    in_bytes = [cost.measured.tokens for cost in found["byte"].values()]
    for name in (f"your {each.name}" for each in trained):
        if _repeats(found[name], in_bytes):
            del found[name]
    tokenizer = choices.tokenizer if choices.tokenizer in found else next(iter(found))
    order = dearest_first(found[tokenizer])
    language = choices.language if choices.language in order else order[0]
    table = cost_table(found, order, choices.texts.name)
    finding(*price_verdict(tokenizer, found[tokenizer]))
    with st.container(horizontal=True, gap="medium"):
        with st.container(gap="xsmall"):
            show_chart(heat_map(table, choices.texts.name))
            note = choices.texts.provenance
            if table["Unknown tokens"].any():
                note += " ⚠ marks unknown tokens, which look cheap because their text is lost."
            quiet(note)
            download_table("token-costs.csv", lambda: table)
        with st.container(width=500, gap="xsmall"):
            with st.container(horizontal=True, gap="xsmall"):
                _choose("Sort by", list(found), tokenizer, choices, "tokenizer")
                _choose("Tokens of", list(passages), language, choices, "language")
            show_figures(line_panels(entrants[tokenizer], passages, language), key="lines")


def _repeats(costs: Prices, in_bytes: list[int]) -> bool:
    """Say whether a tokenizer learned so little that its column only repeats that of bytes."""
    pairs = zip(costs.values(), in_bytes, strict=True)
    return all(0.97 * size <= cost.measured.tokens <= size for cost, size in pairs)


def _choose(label: str, options: list[str], value: str, owner: object, field: str) -> None:
    commit = partial(setattr, owner, field)
    st.selectbox(label, options, **showing(f"shown_{field}", value, commit))
