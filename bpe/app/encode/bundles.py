"""Encode's own scripts and styles."""

from bpe.app.picker.bundles import BUTTON_FILES
from bpe.app.server.bundles import Bundle
from bpe.app.stepper.bundles import CHIP_FILES, figure_bundle


def _files(names: str) -> tuple[str, ...]:
    return BUTTON_FILES + tuple(f"encode/web/{name}" for name in names.split())


PLAYGROUND = Bundle(
    "playground", CHIP_FILES + _files("playground.html playground.css playground.js")
)
EXPLANATION = figure_bundle(
    "explanation", *_files("grids.css grids.js explanation.css explanation.js")
)
