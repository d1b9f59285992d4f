from playwright.sync_api import expect

from tests.browser.driving import button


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
