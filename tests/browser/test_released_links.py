"""A link that a release made shows what it showed then."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, values

RECORDS = (Path(__file__).parent.parent / "released").glob("*/screens.json")
SCREENS = {link: then for file in RECORDS for link, then in json.loads(file.read_bytes()).items()}
# Where today's pages show each part of a recorded screen
PARTS = {
    "status": lambda page: page.locator(".stepper .status"),
    "watched": lambda page: page.locator("[data-watched] .chip"),
    "ids": lambda page: page.locator(".playground .tokens .id"),
    "token counts": values,
    "reveal": lambda page: button(page, "Reveal"),
    "projector": lambda page: button(page, "Exit projector"),
}


@pytest.mark.parametrize("link", SCREENS, ids=lambda link: link[:70])
def test_a_released_link_opens_the_same_screen(visit, request, link):
    if "gpt2" in link:
        request.getfixturevalue("models")
    page = visit(link)
    for part, texts in SCREENS[link].items():
        expect(PARTS[part](page)).to_have_text(texts)
