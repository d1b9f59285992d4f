"""BPE Explorer. Start it with `streamlit run app.py`."""

from bpe.ui.shell import run_app

run_app()
