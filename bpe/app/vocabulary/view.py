"""The parts of the Vocabulary page."""

import pandas as pd
import streamlit as st

from bpe.app.charts import curves
from bpe.app.charts import view as charts
from bpe.app.corpus.corpus import Corpus
from bpe.app.picker.trained import Chosen
from bpe.app.server.cache import digest, remember
from bpe.app.server.turns import big_jobs_alone
from bpe.app.vocabulary import table as vocabulary
from bpe.app.vocabulary.table import ABSENT, IN_USE, SWALLOWED

LONGEST_BAR = 20  # bytes
EVERYTHING = "all"
_ORDER = ["id", "token", "published", "step", "parents", "count", "uses", "status", "bytes"]


@remember
def table_for(chosen: Chosen, corpus: Corpus) -> pd.DataFrame:
    with big_jobs_alone(corpus.size):
        table = vocabulary.vocabulary_table(chosen.tokenizer, chosen.lexicon, corpus.text)
    if chosen.key == "gpt2":
        return vocabulary.with_published_names(table.drop(columns="count"), chosen.lexicon)
    return table


def pick_from_table(table: pd.DataFrame, chosen: Chosen) -> int:
    """The ticked token; failing that, the best match for the search or a long token in use."""
    with st.container(horizontal=True, gap="xsmall"):
        query = st.text_input(
            "Search",
            placeholder="Search text, id or bytes",
            live=True,
            label_visibility="collapsed",
            key="search",
        )
        kind = st.selectbox(
            "Show",
            [EVERYTHING, IN_USE, SWALLOWED, ABSENT],
            format_func=lambda name: f"Tokens: {name}",
            label_visibility="collapsed",
            width=210,
        )
    # Learned tokens come first: a list that opens on 32 control bytes teaches nothing.
    base = len(chosen.tokenizer.alphabet)
    symbols = table[:base].sort_values("status", key=lambda status: status == ABSENT, kind="stable")
    rows = pd.concat([table[base:], symbols])
    rows = vocabulary.search(rows if kind == EVERYTHING else rows[rows["status"] == kind], query)
    columns = st.column_config
    picked = st.dataframe(
        rows,
        height=350,
        row_height=30,
        hide_index=True,
        placeholder="",
        column_order=[name for name in _ORDER if name in rows],
        column_config={
            "token": columns.TextColumn(width=100),
            "published": columns.TextColumn("in GPT-2's files", width=110),
            "parents": columns.TextColumn(width=120),
            "count": columns.NumberColumn(format="localized"),
            "uses": columns.NumberColumn(format="localized"),
        },
        on_select="rerun",
        selection_mode="single-row",
        key=f"rows {digest(f'{chosen.key} {kind} {query}')}",
        alt="The vocabulary",
    )
    st.caption(
        f"{len(rows):,} of {len(table):,} tokens. *Count* is when merged, and *uses* are in the "
        "corpus above after all merges. A *swallowed* token lost every use to later merges."
    )
    if picked.selection.rows:
        return int(rows["id"].iloc[picked.selection.rows[0]])
    if query and len(rows):
        return int(rows["id"].iloc[0])
    rows = rows if len(rows) else table
    savings = rows["uses"] * (rows["length"] - 1) * rows["length"].clip(upper=8)
    return int(rows["id"].iloc[savings.argmax()])


def show_charts(table: pd.DataFrame) -> None:
    learned = table[table["step"].notna()]
    lengths = learned["length"].clip(upper=LONGEST_BAR).value_counts()
    bars = [
        {"name": f"{length}{'+' * (length == LONGEST_BAR)}", "value": int(lengths.get(length, 0))}
        for length in range(1, max(lengths.index, default=0) + 1)
    ]
    uses = table["uses"][table["uses"] > 0].sort_values(ascending=False).tolist()
    ranks = [rank for rank in curves.spread(len(uses), 120) if 0 < rank <= len(uses)]
    points = [charts.dot("bpe", rank, uses[rank - 1]) for rank in ranks]
    with st.grid(2, min_column_width=320, border=True):
        spec = charts.histogram("Token lengths", "Learned tokens only", "Bytes", "Tokens")
        charts.show(spec, bars, "How many learned tokens have each length", height=300)
        subtitle = "Log scales: a few tokens do most of the work"
        spec = charts.lines("Frequency against rank", subtitle, "Rank", "Uses", "log", "log")
        charts.show(spec, points, "Uses of each token against its rank", height=300)
