"""The stepper keeps the address up to date by itself, and tells the server only when it matters."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    arrive_at,
    button,
    choose_option,
    corpus_box,
    expect_status,
    go_to,
    open_popover,
    paste,
    reload,
    replies_held_back,
    settle,
)
from tests.server import running_app

STORY = "/?example=story"


def step_on(page, steps):
    expect_status(page, re.compile("Merge"))
    settle(page)
    for _ in range(steps):
        page.keyboard.press("ArrowRight")


def expect_step(page, step):
    expect_status(page, re.compile(f"Merge {step} of"))
    expect(page).to_have_url(re.compile(rf"step={step}\b"))


def test_stepping_and_pausing_send_the_server_nothing(visit):
    page, sent = visit(STORY), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.reload()
    step_on(page, 0)
    assert sent
    settle(page)
    sent.clear()
    for step in range(1, 4):
        button(page, "Next merge").click()
        expect_step(page, step)
    assert not [frame for frame in sent if b"position" in frame]
    page.reload()
    expect_step(page, 3)
    choose_option(page, "First step")
    expect(page).to_have_url(re.compile("example=story$"))


def test_a_host_hears_of_the_address_as_it_would_from_streamlit(visit):
    page = visit()
    page.evaluate(
        """window.heard = [];
        onmessage = ({ data }) => data.type === "SET_QUERY_PARAM" && heard.push(data); 0"""
    )
    paste(page, "banana bandana")
    step_on(page, 1)
    expect_step(page, 1)
    page.wait_for_function("heard.at(-1).queryParams.includes('step=1')")
    ours = page.evaluate("heard.splice(0).at(-1)")
    go_to(page, "Compare")
    page.wait_for_function("heard.at(-1)?.queryParams.includes('corpus=')")
    assert page.evaluate("heard.at(-1)") == ours | {"queryParams": page.evaluate("location.search")}


@pytest.mark.parametrize("way", ["tap", "key"])
def test_share_has_the_step_however_it_is_opened(visit, way):
    page = visit(STORY, has_touch=True)
    share = page.get_by_role("button", name="Share")
    share.focus()
    step_on(page, 3)
    share.tap() if way == "tap" else page.keyboard.press("Enter")
    expect(page.get_by_test_id("stCode")).to_contain_text("step=3")


def test_back_and_forward_keep_a_step_that_the_server_never_heard_of(visit):
    page = visit("/compare?example=story")
    go_to(page, "Merges")
    step_on(page, 3)
    page.go_back()
    arrive_at(page, "Compare")
    page.go_forward()
    expect_step(page, 3)


def test_a_late_reply_does_not_leave_an_earlier_step_in_the_address(visit):
    page = visit(STORY)
    with replies_held_back(page):
        step_on(page, 2)
        page.locator("h1").click()
        for _ in range(2):
            page.keyboard.press("ArrowRight")
        expect_step(page, 4)
    settle(page)
    expect_step(page, 4)


@pytest.mark.parametrize(("way", "steps"), [("key", 3), ("pointer", 6)])
def test_a_restart_keeps_a_step_that_the_server_never_heard_of(visit, way, steps):
    with running_app() as first:
        page = visit(first.url + STORY)
        if way == "key":
            step_on(page, steps)
            expect_step(page, steps)
        else:  # the pointer stays on the stepper
            for _ in range(steps):
                button(page, "Next merge").click()
        earlier = page.evaluate("bpeVisits.step.name")
    with running_app(port=first.port):
        page.wait_for_function("it => bpeVisits.step.name !== it", arg=earlier, timeout=60_000)
        settle(page)
        expect_step(page, steps)


def test_a_reload_straight_after_next_keeps_that_step(visit):
    page = visit(STORY)
    step_on(page, 1)
    with page.expect_navigation():
        button(page, "Next merge").evaluate("next => { next.click(); location.reload(); }")
    expect_step(page, 2)


def test_an_open_share_follows_the_step(visit):
    page = visit(STORY)
    button(page, "Play").click()
    open_popover(page, "Share")
    for step in (5, 6):
        expect(page.get_by_test_id("stCode")).to_contain_text(f"step={step}")


@pytest.mark.parametrize("algorithm", ["WordPiece", "Unigram"])
def test_a_tapped_algorithm_starts_at_its_own_beginning(visit, algorithm):
    page = visit("/?example=hugging-face", has_touch=True)
    for _ in range(3):
        button(page, "Next merge").tap()
    page.get_by_role("button", name="Settings").tap()
    page.get_by_text(algorithm, exact=True).tap()
    expect(page).to_have_url(re.compile(algorithm.lower()))
    settle(page)
    expect_status(page, re.compile(" 0 of"))
    assert "step=" not in page.url


def test_a_run_that_is_still_on_screen_leaves_the_next_address_alone(visit):
    page = visit(STORY)
    with replies_held_back(page):
        step_on(page, 1)
        expect_step(page, 1)
        # As Streamlit does while the next run is being trained.
        page.evaluate("history.pushState({}, '', '?example=turtle')")
        button(page, "Next merge").click()
        page.wait_for_function("bpeVisits.step.reported === 2")
        assert page.url.endswith("?example=turtle")
    expect_step(page, 2)


def test_a_reload_between_back_and_forward_keeps_the_step(visit):
    page = visit("/compare?example=story")
    go_to(page, "Merges")
    step_on(page, 3)
    expect_step(page, 3)
    page.go_back()
    arrive_at(page, "Compare")
    reload(page)
    page.go_forward()
    expect_step(page, 3)


def test_a_link_has_the_ids_to_decode(visit):
    page = visit("/encode?view=decode")
    page.get_by_label("Ids to decode").fill("[115, 257]")
    page.keyboard.press("Control+Enter")
    expect(page).to_have_url(re.compile(r"ids=115\+257"))
    settle(page)
    expect(visit(page.url).get_by_label("Ids to decode")).to_have_value("115 257")
    reload(page)
    expect(page.get_by_label("Ids to decode")).to_have_value("[115, 257]")
    page.goto(page.url.replace("115", "116"))
    page.locator("h1").wait_for()
    settle(page)
    expect(page.get_by_label("Ids to decode")).to_have_value("116 257")


def test_share_copies_on_a_host_that_has_no_clipboard(visit):
    page = visit(STORY)
    page.add_init_script("delete Navigator.prototype.clipboard")  # as under plain HTTP
    page.reload()
    open_popover(page, "Share")
    link = page.get_by_test_id("stCode")
    link.hover()
    link.get_by_role("button").click()
    copied = link.inner_text().strip()
    page.keyboard.press("Escape")
    corpus_box(page).select_text()
    page.keyboard.press("Control+v")
    expect(corpus_box(page)).to_have_value(copied)


def test_a_late_reply_after_back_leaves_the_history_alone(visit):
    page = visit("/compare?example=story")
    go_to(page, "Merges")
    with replies_held_back(page):
        step_on(page, 2)
        page.locator("h1").click()  # which tells the server of the step
        page.wait_for_function("heldReplies.length && !isAwaiting")
        entries = page.evaluate("history.length")
        page.go_back()
    arrive_at(page, "Compare")
    assert page.url.endswith("/compare?example=story")
    assert page.evaluate("history.length") == entries


@pytest.mark.parametrize("way", ["navigation", "button"])
def test_the_page_that_is_left_keeps_its_own_address(visit, way):
    page = visit("/?example=turtle&step=4")
    settle(page)
    left = page.url
    page.locator(".onward" if way == "button" else "header").get_by_text("Compare").first.click()
    arrive_at(page, "Compare")
    page.go_back()
    assert page.url == left
    arrive_at(page, "Merges")
    expect_status(page, "Merge 4 of 4")
