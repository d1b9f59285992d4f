import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, download, violations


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
