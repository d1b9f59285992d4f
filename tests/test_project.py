import re
from urllib.parse import parse_qsl

from packaging.requirements import Requirement

from bpe_explorer.corpus import links
from bpe_explorer.shell.view import PAGES
from tests.support import PROJECT, ROOT


def test_requirements_pin_what_pyproject_asks_for():
    text = (ROOT / "requirements.txt").read_text(encoding="utf-8")
    pins = dict(re.findall(r"^([\w-]+)==(\S+)", text, re.MULTILINE))
    assert "://" not in text
    assert all("==" in line for line in text.splitlines() if not line.startswith("#"))
    for wanted in map(Requirement, PROJECT["dependencies"]):
        assert pins[wanted.name] in wanted.specifier


def test_the_lesson_plans_links_open():
    plan = (ROOT / "docs" / "lesson.md").read_text(encoding="utf-8")
    addresses = re.findall(r"localhost:8501/(\w*)\??([^)\s]*)\)", plan)
    assert len(addresses) >= 8
    for page, query in addresses:
        assert (page or "merges") in PAGES
        parameters = dict(parse_qsl(query))
        assert (
            links.to_parameters(links.from_parameters(parameters))
            == {"example": "turtle"} | parameters
        )
