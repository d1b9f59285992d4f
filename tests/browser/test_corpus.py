import re

import pytest
from playwright.sync_api import expect

from bpe.app.corpus.examples import python_manual
from tests.browser.driving import (
    button,
    chips,
    corpus_box,
    expect_status,
    go_to,
    paste,
    replies_held_back,
    settle,
    upload,
)
from tests.support import MARKUP, sample


def test_a_link_reopens_the_step_in_a_fresh_context(visit):
    page = visit()
    paste(page, f"{MARKUP} 🐢 {MARKUP}")
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("End-of-word marker").fill("</w>")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Marker </w>")).to_be_visible()
    page.keyboard.press("Escape")
    settle(page)
    button(page, "Next merge").click(click_count=3)
    page.get_by_role("button", name="Share link").click()
    link = page.get_by_test_id("stCode")
    expect(link).to_contain_text("step=3")
    other = visit(link.inner_text())
    expect_status(other, page.locator(".status").inner_text())
    expect(chips(other)).to_have_text(chips(page).all_text_contents())


def test_a_link_reopens_its_page(visit):
    page = visit("/encode?example=cs336&first_merges=6&text=nest&encoding_step=2")
    expect(chips(page)).to_have_text(["n", "est"])
    page.get_by_role("button", name="Share link").click()
    expect(page.get_by_test_id("stPopoverBody")).to_contain_text("/encode?example=cs336")


def test_a_long_paste_is_not_lost_by_accident(visit):
    page, long = visit(), sample("story.txt") * 3
    box = corpus_box(page)
    box.press_sequentially(" x")  # not yet committed
    paste(page, long)
    expect(box).to_have_value("")
    box.press(" ")
    button(page, "Next merge").click()
    expect_status(page, "Merge 1 of 1,000")
    paste(page, "oops")
    button(page, "Undo").click()
    expect(page.get_by_text(f"{len(long.encode()):,} bytes")).to_be_visible()


def test_there_is_one_corpus_box_while_a_long_paste_trains(visit):
    page = visit("/?example=turtle&split=none&max_merges=20000")
    corpus_box(page).fill(python_manual())
    page.get_by_text("Training: merge").wait_for()
    assert corpus_box(page).count() == 1


def test_a_click_before_the_reply_to_a_paste_does_not_bring_the_example_back(visit):
    page = visit()
    with replies_held_back(page):
        corpus_box(page).fill("a" * 1_000_000)
        page.wait_for_function("heldReplies.length")
        page.wait_for_timeout(500)
        button(page, "Train").click()
        page.wait_for_timeout(500)
    settle(page)
    # 18 merges leave three equal tokens, whose pair still counts 2.
    expect_status(page, "Merge 0 of 19")


def test_back_leaves_the_page_however_many_steps_were_taken(visit):
    page = visit("/practice?example=turtle&drill=homework")
    expect(page.get_by_label("Your merges")).to_be_visible()
    go_to(page, "Merges")
    for step in (1, 2):
        button(page, "Next merge").click()
        expect(page).to_have_url(re.compile(f"step={step}"))
    page.go_back()
    expect(page.get_by_label("Your merges")).to_be_visible()


def test_uploads_and_tables_become_the_corpus(visit):
    page = visit()
    box = corpus_box(page)
    upload(page, "Upload", "**x** <img src=x>.txt", "café\r\ncafé ".encode("utf-16"))
    expect(box).to_have_value("café\ncafé ")
    expect(page.get_by_text("**x** <img src=x>.txt · 12 bytes")).to_be_visible()
    settle(page)
    upload(page, "Upload", "paper.pdf", b"%PDF-1.4")
    expect(page.get_by_role("alert")).to_contain_text("Copy its text and paste it")
    expect(box).to_have_value("café\ncafé ")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Word counts").click()
    button(page, "Use these words").click()
    expect(page.locator(".story")).to_contain_text("9 = newest 6 + widest 3")


@pytest.mark.parametrize("padding", [0, 30_000])
def test_a_lone_surrogate_does_not_break_the_page(visit, padding):
    page = visit()
    expect_status(page, "Merge 0 of 4")
    corpus_box(page).select_text()
    page.evaluate(
        """padding => {
            const data = "abab" + String.fromCharCode(0xd83d) + " ".repeat(padding);
            const event = new InputEvent("beforeinput", { data, bubbles: true, cancelable: true });
            if (document.activeElement.dispatchEvent(event))
                document.execCommand("insertText", false, data);
        }""",
        padding,
    )
    button(page, "Train").click()
    expect(page.get_by_role("alert")).to_contain_text("lone surrogate")
    paste(page, "low low")
    expect_status(page, "Merge 0 of 2")
