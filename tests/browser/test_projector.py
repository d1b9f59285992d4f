"""Projector, on each kind of picture."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, expect_status, go_to, open_popover, paste, project, settle
from tests.support import sample

WIDE, SQUARE = {"width": 1280, "height": 720}, {"width": 1024, "height": 768}
DOES_NOT_SCROLL = """() => {
    const main = document.querySelector("[data-testid=stMain]");
    return main.scrollHeight <= main.clientHeight && main.scrollWidth <= main.clientWidth;
}"""
IS_LARGE = "text => parseFloat(getComputedStyle(text).fontSize) * text.currentCSSZoom >= 24"
CHART_VALUE = ".mark-text.role-mark:not(.remarks_marks) text"


@pytest.mark.parametrize(
    ("address", "text"),
    [
        ("/?example=sennrich", ".layout .chip"),
        ("/compare?example=turtle", CHART_VALUE),
        ("/encode?example=cs336&first_merges=6&text=nest", ".rungs .chip"),
        ("/vocabulary?example=sennrich", ".wall .chip"),
        ("/practice?example=hugging-face", ".board .chip"),
    ],
)
def test_the_picture_is_large_and_whole_at_both_sizes(visit, address, text):
    page = visit(f"{address}&projector=true", viewport=WIDE)
    for size in (WIDE, SQUARE):
        page.set_viewport_size(size)
        last = page.locator(text).last
        expect(last).to_be_in_viewport(ratio=0.99)
        page.wait_for_function(DOES_NOT_SCROLL)
        page.wait_for_function(IS_LARGE, arg=last.element_handle())
    expect(page.get_by_role("link", name="Learn")).to_have_count(0)
    expect(page.get_by_role("radio")).to_have_count(0)
    expect(page.get_by_role("tab")).to_have_count(0)


def test_the_step_and_the_hidden_answer_last_into_projector_and_out(visit):
    page = visit("/?hide_answer=true")
    expect(button(page, "Reveal")).to_be_visible()
    expect(page.locator(".bars li")).to_have_count(0)
    project(page)
    assert "projector=true" in page.url
    for _ in range(2):
        page.keyboard.press(" ")
    expect_status(page, "Merge 1 of 4")
    page.locator(".stepper .options").press("Enter")
    page.keyboard.press("Escape")  # closes the menu only
    settle(page)
    expect(button(page, "Exit projector")).to_be_visible()
    page.keyboard.press("Escape")
    expect(button(page, "Train")).to_be_visible()
    settle(page)
    expect_status(page, "Merge 1 of 4")
    expect(button(page, "Reveal")).to_be_visible()
    assert ("step=1" in page.url, "projector" in page.url) == (True, False)


def test_the_qr_code_is_large_and_whole(visit):
    page = visit("/?projector=true", viewport=WIDE)
    button(page, "Share").click()
    code = page.get_by_alt_text("A QR code of the link")
    expect(code).to_be_in_viewport(ratio=1)
    assert code.bounding_box()["height"] > 400
    expect(page.get_by_text("Only this computer can open")).to_be_visible()


def test_space_steps_after_share_is_closed(visit):
    page = visit("/?projector=true", viewport=WIDE)
    open_popover(page, "Share")
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)
    settle(page)
    page.keyboard.press(" ")
    expect_status(page, "Merge 1 of 4")
    settle(page)
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)


@pytest.mark.parametrize("address", ["/?example=story", "/encode?example=turtle"])
def test_escape_leaves_from_a_text_box(visit, address):
    page = visit(f"{address}&projector=true", viewport=WIDE)
    settle(page)
    page.get_by_role("textbox").click()
    page.keyboard.press("Escape")
    expect(button(page, "Projector")).to_be_visible()


def test_the_picture_is_enlarged_after_a_reload_with_a_stored_corpus(visit):
    page = visit(viewport=WIDE)
    paste(page, sample("story.txt")[:5000])
    go_to(page, "Encode")
    project(page)
    page.reload()
    chip = page.locator(".rungs .chip").last
    expect(chip).to_be_in_viewport(ratio=0.99)
    page.wait_for_function(IS_LARGE, arg=chip.element_handle())
