"""Browse the vocabulary."""

import streamlit as st

from bpe.teach import figures
from bpe.ui import browsing
from bpe.ui.components import show_figures
from bpe.ui.messages import notice
from bpe.ui.picker import pick_tokenizer
from bpe.ui.shell import enter_page

space = enter_page()
chosen = pick_tokenizer(space, "vocabulary")
if not chosen.tokenizer.vocab_size:
    notice("The vocabulary is empty. Paste some text above, or pick an example.")
    st.stop()

with st.spinner("Counting the uses of each token…"):
    table = browsing.table_for(chosen, space.view.corpus)

table_column, tree_column = st.columns([5, 3])
with table_column:
    token = browsing.pick_from_table(table, chosen)
with tree_column.container(border=True):
    tree = figures.tree(token, chosen.lexicon)
    title = {"title": f"Merge tree of id {token}", "summary": "Tick a row to see its tree."}
    show_figures(tree | title, key="tree")

browsing.show_charts(table)
