import re
import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from tests.browser.driving import expect_status
from tests.server import running_app
from tests.support import PROJECT, ROOT


def test_the_wheels_command_runs_from_any_folder(visit, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    module, function = PROJECT["scripts"]["bpe-explorer"].split(":")
    command = [sys.executable, "-c", f"import {module}; {module}.{function}()"]
    environment = {"PYTHONPATH": str(tmp_path / "installed")}
    with running_app(command, folder=tmp_path, environment=environment) as app:
        page = visit(f"{app.url}/?example=dna")
        expect_status(page, re.compile("Merge 0 of 1[0-9][0-9]"))
        assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "15px"
        expect(visit(f"{app.url}/teach").get_by_role("link", name="The turtle")).to_be_visible()
