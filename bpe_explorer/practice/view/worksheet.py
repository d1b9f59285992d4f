"""Worksheets to print, with a preview."""

from functools import partial

import streamlit as st

from bpe_explorer.corpus.scene import Scene
from bpe_explorer.practice.worksheet import answer_key, preview, worksheets
from bpe_explorer.server.cache import remember
from bpe_explorer.server.files import download
from bpe_explorer.server.messages import notice
from bpe_explorer.server.widgets import bind_number

MOST_SHEETS = 200


def worksheet(scene: Scene) -> None:
    controls, paper = st.columns([1, 2], gap="medium")
    with controls:
        with st.container(horizontal=True, gap="xsmall"):
            for name, label in ("seed", "First seed"), ("sheets", "Sheets, each different"):
                box = bind_number(name, getattr(scene, name), partial(setattr, scene, name))
                st.number_input(label, width=160, **box)
        seeds = range(scene.seed, scene.seed + scene.sheets)
        with st.container(horizontal=True, gap="xsmall"):
            if 1 <= scene.sheets <= MOST_SHEETS:
                which = f"{seeds[0]}" if len(seeds) == 1 else f"{seeds[0]}-{seeds[-1]}"
                sheets, key = _files(seeds)
                download(f"bpe-worksheet-{which}.html", sheets, "Worksheet", key="sheets")
                download(f"bpe-answer-key-{which}.html", key, "Answer key", key="answer_key")
            else:
                notice(f"Ask for 1 to {MOST_SHEETS} sheets.")
        st.caption(
            "Open a file in your browser, and print it from there. Each sheet takes one page, "
            "and the same seed always gives the same sheet."
        )
        # Not in the link, which a teacher may send to the class.
        shows_answers = st.toggle("Answers in the preview")
    paper.html(preview(scene.seed, shows_answers))


@remember
def _files(seeds: range) -> tuple[str, str]:
    return worksheets(seeds), answer_key(seeds)
