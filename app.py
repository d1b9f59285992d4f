"""BPE Explorer. Start it with `streamlit run app.py`."""

from bpe.app.server.updates import forget_outdated_code

forget_outdated_code()

from bpe.app.shell.view import run_app  # noqa: E402

run_app()
