import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    arrive_at,
    button,
    corpus_box,
    expect_status,
    go_to,
    open_popover,
    paste,
    paste_at_the_caret,
    pick_example,
    reload,
    settle,
    upload,
)
from tests.server import running_app
from tests.support import sample

STORY = sample("story.txt")


def step_to(page, step):
    page.locator(".stepper").get_by_role("slider").fill(str(step))
    expect(page).to_have_url(re.compile(f"step={step}"))


@pytest.mark.parametrize("text", [STORY[:5000], STORY * 30], ids=len)
def test_reloads_keep_a_corpus_that_no_address_holds(visit, text):
    page = visit()
    paste(page, text)
    step_to(page, 7)
    for _ in range(2):
        page.reload()
        expect_status(page, re.compile("Merge 7 of"))
        expect(page.get_by_text(f"Your text · {len(text.encode()):,} bytes")).to_be_visible()
    elsewhere = visit(page.url)
    expect(elsewhere.get_by_role("alert")).to_contain_text("lacks its corpus")
    elsewhere.reload()
    paste(elsewhere, text)
    expect_status(elsewhere, re.compile("Merge 7 of"))


def test_a_reload_still_tells_an_examples_settings_from_the_visitors(visit):
    page = visit("/?example=wonders&ties=greatest")
    corpus_box(page).press("x")
    button(page, "Train").click()
    expect(page.get_by_text(re.compile("Your text.*lowercased"))).to_be_visible()
    # Streamlit paints a page a moment before it hands our script what is to be stored.
    page.wait_for_function("sessionStorage['bpe-kept']?.includes('Your text')")
    page.reload()
    expect(page.get_by_text(re.compile("Your text.*lowercased"))).to_be_visible()
    paste(page, "Banana, bandana")
    expect(page.get_by_text("Your text · 15 bytes · ties: greatest bytes")).to_be_visible()


def test_a_restart_keeps_the_corpus_the_step_and_what_was_being_typed(visit):
    with running_app() as first:
        page = visit(first.url)
        paste(page, STORY[:5000])
        step_to(page, 7)
        corpus_box(page).press("Control+End")
        page.keyboard.type(" more")
    expect(page.get_by_test_id("stApp")).not_to_have_attribute(
        "data-test-connection-state", "CONNECTED"
    )
    with running_app(port=first.port):
        page.wait_for_function("bpePage.payload.isRestored", timeout=60_000)
        expect(corpus_box(page)).to_have_value(STORY[:5000] + " more")
        expect_status(page, re.compile("Merge 7 of"))
        button(page, "Train").click()
        expect(page.get_by_text(f"{len(STORY[:5000].encode()) + 5:,} bytes")).to_be_visible()
        expect(corpus_box(page)).to_have_value(STORY[:5000] + " more")


def test_each_back_goes_back_one_page(visit):
    page = visit()
    pick_example(page, "Wonders")
    for name in ("Compare", "Merges", "Practice"):
        go_to(page, name)
    reload(page)
    for name in ("Merges", "Compare", "Merges"):
        page.go_back()
        arrive_at(page, name)
    expect_status(page, "Merge 0 of 5")


def test_a_paste_replaces_the_untouched_example(visit):
    page = visit()
    paste_at_the_caret(page, "banana bandana")
    expect(corpus_box(page)).to_have_value("banana bandana")


def test_neither_an_emoji_nor_an_empty_file_replaces_a_book(visit):
    page, book = visit(), STORY * 30
    paste(page, book)
    paste_at_the_caret(page, "🙂")
    upload(page, "Import", "empty.txt", b"")
    expect(page.get_by_role("alert")).to_contain_text("empty")
    settle(page)
    expect(page.get_by_text(f"Your text · {len(book.encode()):,} bytes")).to_be_visible()


def test_edits_in_another_tab_leave_a_book_stored_until_it_is_cleared(visit):
    page = visit()
    paste(page, STORY)
    step_to(page, 7)
    address, other = page.url, page.context.new_page()
    other.goto(address)
    expect_status(other, re.compile("Merge 7 of"))
    for edit in range(1, 11):
        paste(other, STORY[:5000] + "!" * edit)
    page.reload()
    expect_status(page, re.compile("Merge 7 of"))
    open_popover(page, "Share")
    page.get_by_role("tab", name="Your work").click()
    with page.expect_navigation():
        button(page, "Clear this browser's texts and answers").click()
    expect_status(page, "Merge 0 of 4")
    page.goto(address)
    expect(page.get_by_role("alert")).to_contain_text("lacks its corpus")


@pytest.mark.parametrize("address", ["/", "/compare", "/?step=2&example=story&from=mail"])
def test_one_back_leaves_the_app_after_a_first_visit(visit, address):
    page = visit(address)
    settle(page)
    expect(page).to_have_url(re.compile(r"\?example=(turtle|story&step=2)$"))
    page.go_back()
    assert page.url == "about:blank"


def test_a_books_last_steps_outlast_back_reload_and_forward(visit):
    page = visit("/compare")
    upload(page, "Corpus", "book.txt", (STORY * 30).encode(), tab="File")
    expect(page).to_have_url(re.compile("stored="))
    page.keyboard.press("Escape")
    go_to(page, "Merges")
    step_to(page, 300)  # which the server hears of
    settle(page)
    button(page, "Next merge").click(click_count=3)
    expect(page).to_have_url(re.compile("step=303"))
    page.go_back()
    arrive_at(page, "Compare")
    reload(page)
    page.go_forward()
    arrive_at(page, "Merges")
    expect_status(page, re.compile("Merge 303 of"))


STORAGE_FAULTS = {
    "refused": "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); }",
    # A full disk takes each request, and then aborts the whole transaction.
    "full": """const { getAllKeys } = IDBIndex.prototype;
        IDBIndex.prototype.getAllKeys = function (range) {
            const request = getAllKeys.call(this, range), { transaction } = this.objectStore;
            if (range.lower[0] === "replaced")
                request.addEventListener("success", () => transaction.abort());
            return request;
        }; 0""",
}


@pytest.mark.parametrize("fault", STORAGE_FAULTS)
def test_a_text_that_the_browser_does_not_store_is_said_to_be_at_risk(visit, fault):
    page = visit()
    page.evaluate(f"() => {{ {STORAGE_FAULTS[fault]} }}")
    paste(page, STORY[:5000])
    expect(page.get_by_role("alert")).to_contain_text("your text will not survive a reload")


def test_answers_that_the_browser_does_not_store_are_said_to_be_at_risk(visit):
    page = visit("/practice?drill=homework")
    settle(page)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException(); }; }")
    page.get_by_label("Your merges").fill("l o")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("answers and added languages will not survive")).to_be_visible()


def test_an_uploaded_book_is_sent_to_the_browser_until_it_has_it(visit):
    page = visit()
    upload(page, "Import", "book.txt", (STORY * 30).encode())
    page.wait_for_function("bpePage.payload.texts[0]?.[2] === null")
    page.reload()
    expect(page.get_by_text(f"book.txt · {len(STORY.encode()) * 30:,} bytes")).to_be_visible()
