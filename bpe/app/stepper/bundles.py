"""The scripts and styles of each picture."""

from bpe.app.server.bundles import Bundle


def _files(names: str) -> tuple[str, ...]:
    return tuple(f"stepper/web/{name}" for name in names.split())


CHIP_FILES = _files("sketch.js chips.css chips.js sheet.js tally.css tally.js")
FIGURE_FILES = CHIP_FILES + _files("figures.css figures.js")


def figure_bundle(name: str, *files: str) -> Bundle:
    """For `show_figures`, with a feature's own files.

    Their script adds its kinds to `FIGURES`, and says `const mount<Name> = mountFigures`.
    """
    return Bundle(name, FIGURE_FILES + _files("figures.html") + files)


FIGURES = figure_bundle("figures")
STEPPER = Bundle(
    "stepper",
    CHIP_FILES
    + _files("stepper.html stepper.css layouts.css")
    + _files("panels.js stage.js switches.js contact.js controls.js stepper.js"),
)
