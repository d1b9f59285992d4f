"""The `bpe-explorer` command."""

import sys

from bpe.teach.examples import APP_ROOT


def main() -> None:
    """Start the app from any folder. Arguments go to `streamlit run`."""
    from streamlit.web.cli import main as streamlit

    streamlit(["run", str(APP_ROOT / "app.py"), *sys.argv[1:]], prog_name="streamlit")
