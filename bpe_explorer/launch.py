"""The `bpe-explorer` command."""

import sys
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the app's own files inside the package; a clone has them beside it.
APP_ROOT = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parent


def main() -> None:
    """Start the app from any folder. Arguments go to `streamlit run`."""
    from streamlit.web.cli import main as streamlit

    streamlit(["run", str(APP_ROOT / "app.py"), *sys.argv[1:]], prog_name="streamlit")
