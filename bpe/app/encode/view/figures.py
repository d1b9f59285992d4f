"""Drawing Encode's own kinds of figure."""

from bpe.app.encode.bundles import EXPLANATION
from bpe.app.stepper.figures import Figure
from bpe.app.stepper.view import show_figures


def show(*figures: Figure, key: str) -> None:
    show_figures(*figures, key=f"encode_{key}", bundle=EXPLANATION)
