"""The main job without sight or a mouse."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    button,
    chips,
    choose_algorithm,
    choose_option,
    expect_status,
    settle,
)


def test_next_is_pressed_with_three_keys(visit):
    page = visit()
    expect_status(page, "Merge 0 of 4")
    settle(page)
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(button(page, "Next merge")).to_be_focused()
    page.keyboard.press("Enter")
    expect_status(page, "Merge 1 of 4")


def test_a_screen_reader_hears_the_boundaries_and_the_highlights(visit):
    page = visit("/?step=1")
    expect(chips(page)).to_have_count(24)
    heard = page.locator(".stepper .layout").aria_snapshot()
    assert heard.count('img "lo, first of the pair, just made"') == 4
    assert heard.count('img "w, second of the pair"') == 4
    assert heard.count('img "space"') == 4


@pytest.mark.parametrize(
    ("example", "view", "width"),
    [
        ("turtle", None, 1280),
        ("wonders", None, 320),  # whose whole text is tried first, and does not fit
        ("story", None, 1280),
        ("story", "Running text", 1280),
        ("story", "Distinct words", 1280),
    ],
)
def test_a_token_keeps_the_focus_in_a_window_that_changes_its_size(visit, example, view, width):
    page = visit(f"/?example={example}&step=2", viewport={"width": width, "height": 600})
    settle(page)
    if view:
        choose_option(page, view)
        settle(page)
    token = chips(page).nth(5).element_handle()
    # The answer to any request holds the text again.
    page.locator(".stepper").evaluate("root => root.stepper.visit.request({ tour: true })")
    settle(page)
    chips(page).first.focus()
    for _ in range(5):
        page.keyboard.press("ArrowDown")
    for wider in (10, 20, 0):
        page.set_viewport_size({"width": width + wider, "height": 600})
        settle(page)  # a frame to notice the size,
        settle(page)  # and one to fit the picture to it
        assert token.evaluate("token => token.matches(':focus')")


def test_the_tokens_are_reached_by_tab_and_the_steps_are_announced(visit):
    page = visit()
    page.locator(".stepper .options").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("tooltip")).to_contain_text("id111")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".chip:focus")).to_have_text("lo")
    expect(page.locator(".stepper").get_by_role("status")).to_have_text("Merge 1 of 4")
    expect(page.locator("[aria-live=polite][data-reason]")).to_contain_text("Next is lo + w")


def test_the_arrow_steps_after_a_click_on_an_algorithm(visit):
    page = visit("/?example=hugging-face")
    choose_algorithm(page, "WordPiece")
    expect(page.locator(".bars .winner")).to_contain_text("##g")
    settle(page)
    page.keyboard.press("ArrowRight")
    expect_status(page, "Merge 1 of 3")
