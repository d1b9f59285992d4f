"""The real app on a loopback port, for browser tests and benchmarks."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from shutil import which
from typing import NamedTuple

from tests.support import ROOT

FROM_THE_CLONE = (sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py"))


class Server(NamedTuple):
    url: str
    pid: int
    port: int


def find_chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(which, names)), None)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=find_chromium())


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running_app(command=FROM_THE_CLONE, *, folder=ROOT, environment=None, port=None):
    port = port or free_port()
    flags = ["--server.address=127.0.0.1", f"--server.port={port}", "--server.headless=true"]
    process = subprocess.Popen(
        [*command, *flags],
        cwd=folder,
        env=os.environ | (environment or {}),
        stdout=subprocess.DEVNULL,
    )
    try:
        wait_for_port(port, process)
        yield Server(f"http://127.0.0.1:{port}", process.pid, port)
    finally:
        process.kill()
        process.wait()


def wait_for_port(port, process):
    deadline = time.monotonic() + 60
    while not _is_listening(port):
        if process.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"{process.args[0]} did not start")
        time.sleep(0.1)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
