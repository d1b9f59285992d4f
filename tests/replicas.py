"""Two copies of the app behind nginx, configured as docs/deploying.md says."""

import os
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.server import Server, free_port, running_app, wait_for_port
from tests.support import ROOT


@contextmanager
def running_replicas():
    """Yields the proxy's address, with the process id of the first copy."""
    [configuration] = re.findall(
        r"```nginx\n(.*?)```", (ROOT / "docs/deploying.md").read_text(), re.DOTALL
    )
    secret = {"STREAMLIT_SERVER_COOKIE_SECRET": "only for this test"}
    with (
        running_app(environment=secret) as first,
        running_app(environment=secret) as second,
        TemporaryDirectory() as folder,
    ):
        port = free_port()
        ports = {":8501": f":{first.port}", ":8502": f":{second.port}"}
        for documented, actual in (ports | {"listen 8080": f"listen 127.0.0.1:{port}"}).items():
            configuration = configuration.replace(documented, actual)
        Path(folder, "nginx.conf").write_text(configuration)
        # As root, nginx would work as another user, who may not exist.
        directives = "daemon off;" + (" user root;" if os.geteuid() == 0 else "")
        options = ["-p", folder, "-c", "nginx.conf", "-e", "stderr", "-g", directives]
        proxy = subprocess.Popen(["nginx", *options])
        try:
            wait_for_port(port, proxy)
            yield Server(f"http://127.0.0.1:{port}", first.pid, port)
        finally:
            proxy.terminate()
            proxy.wait()
