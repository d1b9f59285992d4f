"""The scripts and styles that draw tokens."""

from bpe_explorer.server.bundles import Bundle, files_in

CHIP_FILES = files_in(
    "tokens", "component.js sketch.js chips.css chips.js layout.js evidence.css evidence.js"
)
BUTTON_FILES = files_in("tokens", "buttons.css buttons.js")
FIGURE_FILES = CHIP_FILES + files_in("tokens", "figures.css figures.js")


def figure_bundle(name: str, *files: str) -> Bundle:
    """Make a bundle for `show_figures`, with a feature's files, which add kinds to `FIGURES`."""
    return Bundle(name, FIGURE_FILES + files_in("tokens", "figures.html") + files)


FIGURES = figure_bundle("figures")
