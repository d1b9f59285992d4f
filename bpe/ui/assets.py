"""The browser's files, joined into what each component needs. There is no build step."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

WEB = Path(__file__).parent / "web"


class Bundle(NamedTuple):
    html: str
    css: str
    js: str


_CHIPS = ["chips.css", "chips.js", "sheet.js"]
_FIGURES = [*_CHIPS, "figures.css", "figures.js"]
_FILES = {
    "stepper": [*_CHIPS, "stepper.html", "stepper.css", "panels.js", "controls.js", "stepper.js"],
    "figures": [*_FIGURES, "figures.html"],
    "board": [*_FIGURES, "board.html", "board.js"],
    "page": ["page.js"],
}


@cache
def read(*names: str) -> str:
    return "\n".join((WEB / name).read_text(encoding="utf-8") for name in names)


def bundle(name: str) -> Bundle:
    return Bundle(
        *(read(*(file for file in _FILES[name] if file.endswith(kind))) for kind in Bundle._fields)
    )
