"""The Merges page."""

from bpe.app.corpus.view.state import Workspace
from bpe.app.server.files import download
from bpe.app.stepper.offline import offline_copy
from bpe.app.stepper.view import show_stepper


def show_training(space: Workspace) -> None:
    show_stepper(space.run(), space.scene, "step")


def offer_offline_copy(space: Workspace) -> None:
    """The shell shows this under Share."""
    run, scene = space.run(), space.scene
    download("bpe-merges.html", lambda: offline_copy(run.walk, scene.step), "Offline copy")
