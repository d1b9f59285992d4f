import subprocess
import sys

import pytest

from tests.support import ROOT

# In place of starting the server, print the address that it would listen on.
PRINT_ADDRESS = """
from streamlit import config
from streamlit.web import bootstrap
from bpe_explorer.launch import main
bootstrap.run = lambda *_: print(config.get_option("server.address"))
main()
"""


@pytest.mark.slow
@pytest.mark.parametrize("way", ["nothing", "flag", "environment", "configuration"])
def test_the_command_listens_on_loopback_unless_told_otherwise(way, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    if way == "environment":
        monkeypatch.setenv("STREAMLIT_SERVER_ADDRESS", "127.0.0.2")
    if way == "configuration":
        (tmp_path / ".streamlit").mkdir()
        (tmp_path / ".streamlit/config.toml").write_text('[server]\naddress = "127.0.0.2"')
    flags = ["--server.headless=true"] + ["--server.address=127.0.0.2"] * (way == "flag")
    command = [sys.executable, "-c", PRINT_ADDRESS, *flags]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert printed.strip() == ("127.0.0.1" if way == "nothing" else "127.0.0.2")
