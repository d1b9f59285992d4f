"""The Merges page."""

import streamlit as st

from bpe.app.charts.view import show_charts
from bpe.app.corpus.workspace import Workspace
from bpe.app.merges import own
from bpe.app.server.files import download
from bpe.app.server.messages import notice
from bpe.app.server.session import guarded
from bpe.app.stepper.offline import offline_copy
from bpe.app.stepper.view import show_stepper
from bpe.app.stepper.wording import counted


def show_training(space: Workspace) -> None:
    run, method = space.run(), space.scene.method.in_effect()
    on_choice = space.take_pair if method.algorithm == "bpe" else None
    show_stepper(run, space.scene, "step", on_choice=on_choice)
    if unused := len(method.own_merges) - len(run.own_steps):
        notice(
            f"Left out: {counted(unused, 'merge')} of your own. At its step such a pair does not "
            "occur, or wins anyway, or training has stopped."
        )
    if run.own_steps:
        show_charts(own.chart(run), key="against_greedy")
    if method.own_merges:
        st.button("Back to greedy BPE", on_click=guarded(space.drop_own_merges), size="small")


def offer_offline_copy(space: Workspace) -> None:
    """The shell shows this under Share."""
    run, scene = space.run(), space.scene
    download("bpe-merges.html", lambda: offline_copy(run, scene.step), "Offline copy")
