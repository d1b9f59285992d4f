"""The browser's files, joined into what each component needs. There is no build step."""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

WEB = Path(__file__).parent / "web"


class Bundle(NamedTuple):
    html: str
    css: str
    js: str


_SCRIPTS = {
    "stepper": ["panels.js", "controls.js", "stepper.js"],
    "figures": ["figures.js"],
    "board": ["figures.js", "board.js"],
}


@cache
def read(*names: str) -> str:
    return "\n".join((WEB / name).read_text(encoding="utf-8") for name in names)


def bundle(name: str) -> Bundle:
    css = read("chips.css", "stepper.css" if name == "stepper" else "figures.css")
    return Bundle(read(f"{name}.html"), css, read("chips.js", "sheet.js", *_SCRIPTS[name]))


def compact_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, check_circular=False, separators=(",", ":"))
