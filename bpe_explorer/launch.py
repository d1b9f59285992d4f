"""The `bpe-explorer` command."""

import sys
import tomllib
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the app's own files inside the package; a clone has them beside it.
APP_ROOT = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parent


def main() -> None:
    """Start the app from any folder. Arguments go to `streamlit run`.

    Streamlit would listen on every interface. Our default yields to a flag, the environment or a
    configuration file. It is not in the app's own file, which Community Cloud reads too.
    """
    from streamlit.config import get_config_files
    from streamlit.web.cli import main as streamlit

    files = [*map(Path, get_config_files("config.toml")), APP_ROOT / ".streamlit/config.toml"]
    servers = [tomllib.loads(f.read_text("utf-8")).get("server", {}) for f in files if f.is_file()]
    defaults = {} if any("address" in each for each in servers) else {"server_address": "127.0.0.1"}
    arguments = ["run", str(APP_ROOT / "app.py"), *sys.argv[1:]]
    streamlit(arguments, prog_name="streamlit", default_map={"run": defaults})
