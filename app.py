"""BPE Explorer. Start it with `streamlit run app.py`."""

from bpe_explorer.shell.view import run_app

run_app()
