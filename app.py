"""BPE Explorer. Start it with `streamlit run app.py`."""

from bpe.app.shell.view import run_app

run_app()
