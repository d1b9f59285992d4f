import re
from urllib.parse import parse_qsl

from packaging.requirements import Requirement

from bpe_explorer.corpus import links
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.shell.view import PAGES
from tests.app.reading import VIEW_FIELDS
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
        assert Workspace(parameters, page or "merges").link() == {"example": "turtle"} | parameters


def test_every_link_parameter_is_documented():
    manual = (ROOT / "docs" / "links.md").read_text(encoding="utf-8")
    assert [name for name in (*links.SHARED, *VIEW_FIELDS) if f"`{name}`" not in manual] == []


def test_the_docs_name_only_files_and_headings_that_exist():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        text = page.read_text(encoding="utf-8")
        for path in re.findall(r"`((?:bpe|bpe_explorer|tests)/[\w/.]*)`", text):
            assert (ROOT / path).exists(), (page.name, path)
        for path, heading in re.findall(r"\]\((?!http)([\w/.]*)#?([\w-]*)\)", text):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if heading:
                titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
                assert heading in anchors, (page.name, path, heading)
