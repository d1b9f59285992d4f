import pytest

from bpe_explorer.shell.view import PAGES
from tests.browser.driving import OUR_MARKUP, settle, violations

ADDRESSES = ["/?example=sennrich&step=1", *(f"/{page}" for page in PAGES if page != "merges")]


@pytest.mark.parametrize(("scheme", "width"), [("light", 390), ("dark", 1280)])
@pytest.mark.parametrize("address", ADDRESSES)
def test_pages_pass_axe_and_fit_the_screen(visit, address, scheme, width):
    viewport = {"width": width, "height": 6000}
    page = visit(address, color_scheme=scheme, viewport=viewport, reduced_motion="reduce")
    page.locator(".chip, table").first.wait_for()
    settle(page)
    # The lesson plan is all Markdown.
    assert violations(page, "[data-testid=stMarkdown]" if address == "/teach" else OUR_MARKUP) == []
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
