"""The browser's files, joined into what a component needs. There is no build step."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

APP = Path(__file__).parent.parent


class Bundle(NamedTuple):
    """A component's files, by their paths under `bpe_explorer`.

    Its scripts share one scope, and the last `mount` that they define starts it.
    """

    name: str
    files: tuple[str, ...]

    def joined(self, suffix: str) -> str:
        """Return the text of all its files of one kind, such as ".css"."""
        return read(*(file for file in self.files if file.endswith(suffix)))


@cache
def read(*files: str) -> str:
    return "\n".join((APP / file).read_text(encoding="utf-8") for file in files)


def files_in(feature: str, names: str) -> tuple[str, ...]:
    """Return the paths of files in a feature's `web` folder, from names with spaces between."""
    return tuple(f"{feature}/web/{name}" for name in names.split())
