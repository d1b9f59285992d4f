"""Browse the vocabulary."""

import streamlit as st

from bpe.app.picker.view.picker import pick_tokenizer
from bpe.app.server.messages import notice
from bpe.app.shell.view import enter_page, masthead
from bpe.app.stepper import figures
from bpe.app.stepper.view import show_figures
from bpe.app.vocabulary import view as browsing

space = enter_page()
masthead(space, "Every token, and where it came from", uses_corpus=True)
chosen = pick_tokenizer(space, "vocabulary")
if not chosen.tokenizer.vocab_size:
    notice("The vocabulary is empty. Paste some text above, or pick an example.")
    st.stop()

with st.spinner("Counting the uses of each token…"):
    table = browsing.table_for(chosen, space.scene.corpus)

table_column, tree_column = st.columns([5, 3])
with table_column:
    token = browsing.pick_from_table(table, chosen)
with tree_column.container(border=True):
    tree = figures.tree(token, chosen.lexicon)
    tree.title, tree.summary = f"Merge tree of id {token}", "Tick a row to see its tree."
    show_figures(tree, key="tree")

browsing.show_charts(table)
