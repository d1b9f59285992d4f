"""What a newcomer meets, and what a projector shows."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, expect_status, paste, project, settle

CONTROLS = "a[href], button, input, select, textarea, summary"
IN_SIGHT = """all => all.filter((each) => {
    const { width, top, bottom } = each.getBoundingClientRect();
    return each.checkVisibility({ opacityProperty: true }) && width > 1
        && bottom > 0 && top < innerHeight;
}).map((each) => each.textContent)"""
# The parts of each column's heading that are drawn over another part, or outside the heading.
COLLISIONS = """headings => headings.flatMap((heading) => {
    const parts = [...heading.children].map((part) => part.getBoundingClientRect());
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const collide = parts.some((a, index) => parts.slice(0, index).some((b) => meet(a, b)));
    const spill = [heading, ...heading.children].some((each) =>
        getComputedStyle(each).overflowX === "visible" && each.scrollWidth > each.clientWidth + 1);
    return collide || spill ? [heading.textContent] : [];
})"""


def test_the_first_screen_has_at_most_22_controls(visit):
    page = visit()
    expect_status(page, "Merge 0 of 4")
    settle(page)
    controls = page.locator(CONTROLS).evaluate_all(IN_SIGHT)
    assert {"Learn", "Next", "Options"} <= set(controls)
    assert len(controls) <= 22


@pytest.mark.parametrize(
    ("label", "address"),
    [
        ("Encode a new word", "/encode"),
        ("Compare tokenizers", "/compare"),
        ("Now watch it learn from a long text", "example=story"),
        ("Take the lesson", "/learn"),
    ],
)
def test_the_end_of_a_run_offers_the_next_steps(visit, label, address):
    page = visit("/?step=4")
    expect(page.locator(".story")).to_contain_text("from 28 tokens to 15")
    button(page, label).click()
    expect(page).to_have_url(re.compile(address))


def test_a_corpus_without_repeats_is_no_dead_end(visit):
    page = visit()
    paste(page, "hello world")
    expect(button(page, "See how a real model cuts it")).to_be_in_viewport(ratio=1)
    button(page, "Merge pairs that occur once").click()
    expect_status(page, "Merge 0 of 9")


@pytest.mark.parametrize("example", ["turtle", "sennrich", "story", "japanese"])
def test_a_phone_shows_the_pair_the_reason_and_next_at_once(visit, example):
    phone = {"width": 390, "height": 664}
    page = visit(f"/?example={example}", viewport=phone, reduced_motion="reduce")
    expect_status(page, re.compile("Merge 0 of"))
    last = int(page.locator(".slider").get_attribute("max"))
    for step in (0, 1, last // 2, last - 1, last):
        page.locator(".slider").fill(str(step))
        expect(page.locator(".views")).to_have_attribute("aria-busy", "false")
        subject = ".onward :last-child" if step == last else "[data-next-pair]"
        for part in ("[data-do=next]", "[data-reason]", ".corpus-tokens", subject):
            expect(page.locator(part).first).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("is_projected", [False, True])
@pytest.mark.parametrize(("width", "height"), [(1280, 800), (1024, 768)])
def test_nothing_prints_over_the_heading_of_the_places(visit, width, height, is_projected):
    size = {"width": width, "height": height}
    page = visit("/?example=python-manual", viewport=size, screen=size, reduced_motion="reduce")
    if is_projected:
        project(page)
    for step in (1, 60, 300, 500, 700, 999):
        page.locator(".slider").fill(str(step))
        expect(page.locator(".views")).to_have_attribute("aria-busy", "false")
        headings = page.locator(".column h2")
        expect(headings).to_have_count(1)
        assert headings.evaluate_all(COLLISIONS) == [], step
