import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bpe.ui.shell import HEADLINES
from tests.browser.driving import button, download, settle

OUR_MARKUP = "[data-testid=stBidiComponentIsolated], [data-testid=stHtml]"
ADDRESSES = ["/?example=sennrich&step=1", *(f"/{page}" for page in HEADLINES if page != "merges")]


def violations(page, context=OUR_MARKUP):
    results = Axe().run(page, context, {}).response
    assert any(rule["id"] == "color-contrast" for rule in results["passes"])
    return [
        (rule["id"], rule["nodes"][0]["html"], rule["nodes"][0]["failureSummary"])
        for rule in results["violations"]
    ]


@pytest.mark.parametrize(("scheme", "width"), [("light", 390), ("dark", 1280)])
@pytest.mark.parametrize("address", ADDRESSES)
def test_pages_pass_axe_and_fit_the_screen(visit, address, scheme, width):
    viewport = {"width": width, "height": 6000}
    page = visit(address, color_scheme=scheme, viewport=viewport, reduced_motion="reduce")
    page.locator(".chip").first.wait_for()
    settle(page)
    assert violations(page) == []
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_practice_works_by_keyboard_and_keeps_score(visit, scheme):
    page = visit("/practice", color_scheme=scheme)
    page.locator(".gap").first.wait_for()
    button(page, "Start again").focus()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowRight")  # o + w, which ties with l + o
    page.keyboard.press("Enter")
    expect(page.locator(".prompt")).to_contain_text("Score: 1 of 1")
    assert violations(page) == []
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_contain_text(
        "␣ + lo occurs twice.The winner, lo + w, occurs 4 times"
    )
    expect(page.locator(".prompt")).to_contain_text("Score: 1 of 2")
    assert violations(page) == []


def test_the_other_drills_and_the_worksheet(visit, tmp_path):
    page = visit("/practice?example=sennrich")
    page.get_by_role("tab", name="Encode by hand").click()
    page.get_by_label("Word to encode").fill("lowest")
    page.get_by_label("Its tokens").fill("low est</w>")
    page.keyboard.press("Enter")
    expect(page.locator(".lines.right")).to_be_visible()
    page.get_by_role("tab", name="Check my homework").click()
    page.get_by_label("Your merges").fill("1. e s\n2. l o")
    button(page, "Check").click()
    expect(page.locator(".lines.wrong")).to_contain_text("Step 2 goes wrong")
    page.get_by_role("tab", name="Worksheet").click()
    download(page, "Answer key").save_as(tmp_path / "key.html")
    key = visit((tmp_path / "key.html").as_uri())
    assert violations(key, "html") == []
    assert key.pdf().count(b"/Type /Page\n") == 1


def test_the_stepper_is_reached_by_tab_and_announces_its_steps(visit):
    page = visit()
    button(page, "Ids").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("tooltip")).to_contain_text("id111")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".chip:focus")).to_have_text("lo")
    expect(page.locator(".stepper").get_by_role("status")).to_have_text("Merge 1 of 4")
    expect(page.locator("[aria-live=polite].story")).to_contain_text("lo + w = low")
