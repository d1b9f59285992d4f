"""The Merges page."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from bpe_explorer.charts.view import show_chart_row
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.merges import handout
from bpe_explorer.merges.own import charts_against_greedy
from bpe_explorer.picker.names import MINE
from bpe_explorer.server.files import download
from bpe_explorer.server.messages import finding, notice
from bpe_explorer.server.session import guarded
from bpe_explorer.stepper.narration import against_greedy
from bpe_explorer.stepper.offline import offline_copy
from bpe_explorer.stepper.view import show_stepper
from bpe_explorer.tokens.wording import counted

SHORT_CORPUS = 2000  # bytes


def show_training(space: Workspace) -> None:
    run, method = space.run(), space.scene.method.in_effect()
    on_choice = space.take_pair if method.algorithm == "bpe" else None
    onward: dict[str, Callable[[], object]] = {
        "Encode a new word": partial(_go_to, space, "encode"),
        "Compare tokenizers": partial(_go_to, space, "compare"),
    }
    if space.scene.corpus.size < SHORT_CORPUS:
        onward["Try a longer text"] = partial(space.use_example, "story")
    onward["Take the lesson"] = partial(_go_to, space, "learn")
    if page := st.session_state.pop("next_page", None):
        st.switch_page(f"pages/{page}.py")
    show_stepper(run, space.scene, "step", on_choice=on_choice, onward=onward)
    if unused := len(method.own_merges) - len(run.own_steps):
        notice(
            f"Left out: {counted(unused, 'merge')} of your own. At its step such a pair does not "
            "occur, or wins anyway, or training has stopped."
        )
    if run.own_steps:
        finding(against_greedy(run, run.total))
        show_chart_row(*charts_against_greedy(run, space.scene.corpus.name))
    if method.own_merges:
        st.button("Back to greedy BPE", on_click=guarded(space.drop_own_merges), size="small")


def _go_to(space: Workspace, page: str) -> None:
    """Have the coming rerun open another page on this run, which a callback cannot do itself."""
    space.scene.part, space.scene.tokenizer = "tokenizers", MINE
    space.scene.forget_positions()
    st.session_state["next_page"] = page


def offer_downloads(space: Workspace) -> None:
    """Offer the stepper as a file and the steps as a handout. The shell shows this under Share."""
    run, scene = space.run(), space.scene
    download("bpe-merges.html", offline_copy(run, scene.step), "Offline copy")
    if not (rows := handout.rows_of(run)):
        return
    picture = handout.to_svg(rows, f"{run.name} on {scene.corpus.name}")
    shown = "every merge" if len(rows) > run.total else f"the first {len(rows) - 1} merges"
    st.caption(f"For a handout, this figure has a row for {shown}.")
    st.container(height=150, width=380, border=False).image(picture, alt="The steps as a table")
    with st.container(horizontal=True, gap="xxsmall"):
        download("steps.svg", picture, "Picture", size="small")
        download("steps.md", handout.to_markdown(rows), "Markdown", size="small")
        download("steps.tex", handout.to_latex(rows), "LaTeX", size="small")
