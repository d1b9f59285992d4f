"""Share's QR code, and the app in a frame of another page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, labelled, open_popover, paste, settle
from tests.support import sample

WIDE, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 664}


def framed(page, server, markup):
    """Goes to a course page of the app's own origin, and returns its frame."""
    address = f"{server.url}/course/week-1.html"
    page.route(address, lambda route: route.fulfill(body=markup, content_type="text/html"))
    page.goto(address)
    frame = page.locator("iframe").element_handle().content_frame()
    frame.get_by_test_id("stMain").wait_for()
    settle(frame)
    return frame


@pytest.mark.parametrize("size", [WIDE, PHONE], ids=["wide", "phone"])
def test_a_paragraphs_qr_code_is_whole_with_the_offline_copy_in_sight(visit, size):
    page = visit(viewport=size)
    paste(page, sample("languages/training/japanese.txt")[:300])
    open_popover(page, "Share")
    code = page.get_by_alt_text("A QR code of the link")
    expect(code).to_be_in_viewport(ratio=1)
    assert code.bounding_box()["height"] >= (300 if size == WIDE else 200)
    expect(page.get_by_role("button", name="Offline copy")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("address", "parts"),
    [
        ("/?example=story&step=9", ["[data-do=next]", "[data-watched] .chip"]),
        ("/encode?example=cs336&text=nest", [".tokens .chip", ".rungs .chip"]),
        ("/compare", [".mark-text.role-mark text"]),
    ],
)
def test_the_snippet_shows_the_picture_whole_and_alone(visit, server, address, parts):
    page = visit(address)
    open_popover(page, "Share")
    page.get_by_role("tab", name="Embed").click()
    snippet = page.get_by_test_id("stCode").filter(has_text="<iframe").inner_text()
    frame = framed(page, server, snippet)
    for part in parts:
        expect(frame.locator(part).first).to_be_in_viewport(ratio=0.99)
        expect(frame.locator(part).last).to_be_in_viewport(ratio=0.99)
    frame.locator("body").press("Escape")
    settle(frame)
    expect(frame.locator("h1")).to_be_hidden()
    expect(labelled(frame, "Share")).to_be_hidden()
    assert {"embed=true", "projector=true"} <= set(re.split("[?&]", frame.url))


def test_share_gives_the_apps_address_inside_a_frame(visit, server):
    page = visit()
    frame = framed(page, server, '<iframe src="/compare" width="1200" height="680"></iframe>')
    open_popover(frame, "Share")
    expect(frame.get_by_test_id("stCode")).to_have_text(f"{server.url}/compare?example=turtle")
    page.keyboard.press("Escape")
    frame.get_by_role("link", name="Merges", exact=True).click()
    expect(button(frame, "Next merge")).to_be_visible()
    settle(frame)
    open_popover(frame, "Share")
    expect(frame.get_by_test_id("stCode")).to_have_text(f"{server.url}/?example=turtle")
