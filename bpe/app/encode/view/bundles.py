"""Encode's own scripts and styles."""

from bpe.app.picker.view.components import BUTTON_FILES
from bpe.app.server.bundles import Bundle
from bpe.app.stepper.bundles import CHIP_FILES, figure_bundle
from bpe.app.stepper.figures import Figure
from bpe.app.stepper.view import show_figures


def _files(names: str) -> tuple[str, ...]:
    return BUTTON_FILES + tuple(f"encode/web/{name}" for name in names.split())


PLAYGROUND = Bundle(
    "playground", CHIP_FILES + _files("playground.html playground.css playground.js")
)
EXPLANATION = figure_bundle(
    "explanation", *_files("grids.css grids.js explanation.css explanation.js")
)


def show(*figures: Figure, key: str) -> None:
    show_figures(*figures, key=f"encode_{key}", bundle=EXPLANATION)
