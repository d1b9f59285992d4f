import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import new_page
from tests.server import find_chromium, launch_chromium, running_app

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def chromium(unavailable):
    if not find_chromium():
        unavailable("needs Chromium: put it on PATH, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="session")
def server(chromium):
    with running_app() as running:
        yield running


@pytest.fixture
def visit(chromium, server):
    """Opens an address in a fresh context. A script error or a traceback fails the test."""
    pages, errors = [], []

    def opened(address="/", **options):
        page = new_page(chromium, **options)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(server.url + address if address.startswith("/") else address)
        page.locator("h1").wait_for()
        pages.append(page)
        return page

    yield opened
    for page in pages:
        errors += page.get_by_test_id("stException").all_inner_texts()
        page.context.close()
    assert not errors
