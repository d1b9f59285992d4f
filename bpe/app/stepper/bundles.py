"""The scripts and styles of each picture."""

from bpe.app.server.bundles import Bundle


def _files(names: str) -> tuple[str, ...]:
    return tuple(f"stepper/web/{name}" for name in names.split())


CHIP_FILES = _files("chips.css chips.js sheet.js")
FIGURE_FILES = CHIP_FILES + _files("figures.css figures.js")

FIGURES = Bundle("figures", FIGURE_FILES + _files("figures.html"))
STEPPER = Bundle(
    "stepper", CHIP_FILES + _files("stepper.html stepper.css panels.js controls.js stepper.js")
)
