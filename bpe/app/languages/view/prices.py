"""The heat map of prices, and the tokens behind one of them."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe.app.charts.figures import Column
from bpe.app.charts.view import show_charts
from bpe.app.corpus.workspace import Workspace
from bpe.app.languages.choices import LanguageChoices
from bpe.app.languages.prices import (
    ENGLISH_BPE,
    dearest_first,
    english_bpe,
    heat_map,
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
from bpe.app.server.widgets import showing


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
    tokenizer = choices.tokenizer if choices.tokenizer in found else next(iter(found))
    order = dearest_first(found[tokenizer])
    language = choices.language if choices.language in order else order[0]
    notes = {ENGLISH_BPE: "from English"} | {f"your {e.name}": "from the corpus" for e in trained}
    columns = [(Column(name, notes.get(name, "")), each) for name, each in found.items()]
    figure = heat_map(columns, order, f"Tokens, relative to English. {choices.texts.provenance}")
    figure.title, figure.summary = price_verdict(tokenizer, found[tokenizer])
    with st.container(horizontal=True, gap="medium"):
        with st.container():
            show_charts(figure, key="heat_map")
        with st.container(width=500, gap="xsmall"):
            with st.container(horizontal=True, gap="xsmall"):
                _choose("Sort by", list(found), tokenizer, choices, "tokenizer")
                _choose("Tokens of", list(passages), language, choices, "language")
            show_charts(line_panels(entrants[tokenizer], passages, language), key="lines")


def _choose(label: str, options: list[str], value: str, owner: object, field: str) -> None:
    commit = partial(setattr, owner, field)
    st.selectbox(label, options, **showing(f"shown_{field}", value, commit))
