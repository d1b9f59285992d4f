import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, chart, go_to, settle, violations

HEAT_MAP = "Token cost by language"


def choose(page, part):
    page.get_by_role("radio", name=part).click()
    settle(page)


def type_in_cell(page, x, row, text):
    """The table is a canvas, so a cell is found by its place."""
    canvas = page.locator("[data-testid=stDataFrame] .dvn-scroller")
    for _ in range(2):
        canvas.click(position={"x": x, "y": 33 * row + 50}, delay=50)
    page.locator(".gdg-input").fill(text)
    page.keyboard.press("Enter")


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (390, 844)])
def test_the_heat_map_is_in_sight(visit, width, height):
    page = visit("/languages", viewport={"width": width, "height": height})
    expect(chart(page, HEAT_MAP)).to_be_in_viewport(ratio=0.9)


def test_a_changed_english_keeps_the_translations_across_a_reload(visit):
    page = visit("/languages")
    choose(page, "Texts")
    type_in_cell(page, 300, 0, "The house.")
    button(page, "Back to the built-in texts").wait_for()
    settle(page)
    page.reload()
    button(page, "Back to the built-in texts").wait_for()
    choose(page, "Token cost")
    expect(chart(page, HEAT_MAP)).to_contain_text("Korean")
    expect(page.get_by_text("You have changed the English one")).to_be_visible()


def test_the_mix_and_its_merges_outlast_a_page_change_and_a_reload(visit):
    page = visit("/languages")
    choose(page, "Training mix")
    page.locator("[data-tag]").filter(has_text="Thai").get_by_role("button").click()
    page.get_by_role("slider", name="Merges").press("ArrowRight")
    expect(chart(page, "Tokens, by training text")).to_contain_text("250 merges")
    go_to(page, "Compare")
    page.get_by_text("Without losing text").wait_for()
    go_to(page, "Languages")
    expect(chart(page, "Tokens, by training text")).to_contain_text("250 merges")
    page.reload()
    expect(chart(page, "Tokens, by training text")).to_contain_text("250 merges")
    expect(page.locator("[data-tag]")).to_have_text(["Russian", "Hindi"])
    assert violations(page) == []
