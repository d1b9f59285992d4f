"""BPE Explorer. Start it with `make run` or `bpe-explorer`."""

from bpe_explorer.shell.view import run_app

run_app()
