import re

import pytest
from playwright.sync_api import expect

from bpe_explorer.corpus.examples import python_manual
from tests.browser.driving import (
    button,
    chips,
    corpus_box,
    expect_status,
    go_to,
    open_popover,
    paste,
    paste_at_the_caret,
    pick_example,
    replies_held_back,
    settle,
    upload,
)
from tests.support import MARKUP, TURTLE, sample

BOOK = sample("story.txt") * 3


def test_a_link_reopens_the_step_in_a_fresh_context(visit):
    page = visit()
    paste(page, f"{MARKUP} 🐢 {MARKUP}")
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("End-of-word marker").fill("</w>")
    page.keyboard.press("Enter")
    expect(page.get_by_text("marker </w>")).to_be_visible()
    page.keyboard.press("Escape")
    settle(page)
    button(page, "Next merge").click(click_count=3)
    page.get_by_role("button", name="Share").click()
    link = page.get_by_test_id("stCode")
    expect(link).to_contain_text("step=3")
    other = visit(link.inner_text())
    expect_status(other, page.locator(".status").inner_text())
    expect(chips(other)).to_have_text(chips(page).all_text_contents())


def test_a_link_reopens_its_page(visit):
    page = visit("/encode?example=cs336&first_merges=6&text=nest&encoding_step=2")
    expect(chips(page)).to_have_text(["n", "est"])
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_test_id("stPopoverBody")).to_contain_text("/encode?example=cs336")


def test_a_book_replaces_an_example_and_its_settings_and_can_be_edited(visit):
    page = visit("/?example=wonders")
    paste_at_the_caret(page, BOOK)
    expect(
        page.get_by_text(f"Your text · {len(BOOK.encode()):,} bytes", exact=True)
    ).to_be_visible()
    expect_status(page, "Merge 0 of 1,000")
    button(page, "Edit").click()
    page.get_by_label("The whole text").press("Control+Home")
    page.keyboard.type("Hi ")
    button(page, "Train on this").click()
    expect(page.get_by_text(f"{len(BOOK.encode()) + 3:,} bytes")).to_be_visible()
    button(page, "Use the conventions of Wonders").click()
    expect(page.get_by_text("marker _, lowercased")).to_be_visible()


def test_a_paragraph_replaces_an_example_and_a_word_joins_it(visit):
    page = visit()
    paste_at_the_caret(page, " slow")
    expect(corpus_box(page)).to_have_value(f"{TURTLE} slow")
    pick_example(page, "Wikipedia")
    paste_at_the_caret(page, BOOK[:500])
    expect(corpus_box(page)).to_have_value(BOOK[:500])


def test_a_stray_letter_leaves_a_book_alone_and_undo_returns_to_its_step(visit):
    page = visit()
    paste(page, BOOK)
    corpus_box(page).press("x")
    button(page, "Next merge").click(click_count=3)
    expect(page).to_have_url(re.compile("step=3"))
    expect_status(page, "Merge 3 of 1,000")
    corpus_box(page).press("Control+Enter")
    expect(page.get_by_text("Your text · 1 byte")).to_be_visible()
    button(page, "Undo").click()
    expect_status(page, "Merge 3 of 1,000")


def test_the_merge_limit_stays_open_keeps_the_step_and_takes_no_blank(visit):
    page = visit("/?example=story&max_merges=20&step=7")
    open_popover(page, "Settings")
    for limit in (21, 22):
        page.get_by_test_id("stNumberInputStepUp").first.click()
        expect_status(page, f"Merge 7 of {limit}")
    page.get_by_label("Maximum merges").fill("")
    page.keyboard.press("Enter")
    settle(page)
    expect(page.get_by_role("spinbutton", name="Maximum merges")).to_have_value("22")
    expect_status(page, "Merge 7 of 22")


def test_a_refusal_is_in_sight_on_a_phone(visit):
    page = visit(viewport={"width": 390, "height": 600})
    open_popover(page, "Settings")
    page.get_by_label("Minimum count").fill("99999999")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("stPopoverBody").get_by_role("alert")).to_be_in_viewport(ratio=1)


def test_there_is_one_corpus_box_while_a_long_paste_trains(visit):
    page = visit("/?example=turtle&split=none&max_merges=20000")
    corpus_box(page).fill(python_manual())
    page.get_by_text("Training: merge").wait_for()
    assert corpus_box(page).count() == 1


def test_a_click_before_the_reply_to_a_paste_does_not_bring_the_example_back(visit):
    page = visit()
    with replies_held_back(page):
        corpus_box(page).fill("a" * 1_000_000)
        page.wait_for_function("heldReplies.length && !isAwaiting")  # the server has the paste
        held = page.evaluate("heldReplies.length")
        button(page, "Train").click()
        page.wait_for_function("held => heldReplies.length > held && !isAwaiting", arg=held)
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
    upload(page, "Import", "**x** <img src=x>.txt", "café\r\ncafé ".encode("utf-16"))
    expect(box).to_have_value("café\ncafé ")
    expect(page.get_by_text("**x** <img src=x>.txt, read as UTF-16 · 12 bytes")).to_be_visible()
    settle(page)
    upload(page, "Import", "paper.pdf", b"%PDF-1.4")
    expect(page.get_by_role("alert")).to_contain_text("Copy its text and paste it")
    expect(box).to_have_value("café\ncafé ")
    page.get_by_role("tab", name="Word counts").click()
    button(page, "Use these words").click()
    expect(box).to_have_value(re.compile("^(low ){5}(lower ){2}newest"))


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
    for _ in range(2):  # the first press may be answered together with the text
        button(page, "Train").click()
        settle(page)
        expect(page.get_by_role("alert")).to_contain_text("lone surrogate")
    paste(page, "low low")
    expect_status(page, "Merge 0 of 2")


def test_a_pattern_is_previewed_and_a_bad_one_stays_to_be_mended(visit):
    page = visit()
    paste(page, "ab12<s>ab3")
    open_popover(page, "Settings")
    page.get_by_role("tab", name="Pre-tokenization").click()
    page.get_by_label("Special tokens").fill("<s>")
    box = page.get_by_label("A pattern of your own")
    for pattern, cause in ((r"(\d", "not a regular expression"), (r"\d", "drops")):
        box.fill(pattern)
        box.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text(cause)
        expect(box).to_have_value(pattern)
    box.fill(r"\d|\D+")
    box.press("Enter")
    expect(page.locator(".bpe-pieces bdi")).to_have_text(["ab", "1", "2", "ab", "3"])


def test_an_encoding_is_asked_for_or_else_named_and_shown(visit):
    page, sum_ = visit(), "£3 × 2 = £6"
    upload(page, "Import", "sum.txt", sum_.encode("cp1252"))
    expect(page.get_by_role("alert")).to_contain_text("Choose its encoding")
    expect(corpus_box(page)).to_have_value(TURTLE)
    page.get_by_role("combobox", name="Encoding").fill("1252")
    page.get_by_role("option", name="Western").click()
    expect(corpus_box(page)).to_have_value(sum_)
    expect(page.locator(".bpe-pieces")).to_have_text(sum_)
    settle(page)
    turkish = sample("languages/passage/turkish.txt")
    upload(page, "Import", "tr.txt", turkish.encode("cp1254"))
    expect(page.get_by_text("tr.txt was read as Windows-1254")).to_be_visible()
    expect(corpus_box(page)).to_have_value(turkish)


@pytest.mark.parametrize("size", [5_000_001, 16_000_000])
def test_a_paste_past_the_limit_is_refused_and_the_corpus_stays(visit, size):
    page = visit()
    corpus_box(page).focus()
    page.evaluate(
        """size => document.activeElement.dispatchEvent(new InputEvent(
            "beforeinput", { data: "a".repeat(size), bubbles: true, cancelable: true }))""",
        size,
    )
    expect(page.get_by_role("alert")).to_contain_text("the app takes 5 MB")
    expect(corpus_box(page)).to_have_value(TURTLE)


@pytest.mark.parametrize(
    ("tab", "label"),
    [("Pre-tokenization", "Special tokens"), ("Conventions", "End-of-word marker")],
)
def test_a_refused_setting_stays_in_its_box(visit, tab, label):
    page, typed = visit(), "<" + "s" * 500 + ">"
    open_popover(page, "Settings")
    page.get_by_role("tab", name=tab).click()
    page.get_by_label(label).fill(typed)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Keep the")
    settle(page)
    expect(page.get_by_label(label)).to_have_value(typed)


def test_a_click_while_a_file_is_read_loses_neither(visit):
    page, book = visit(), (BOOK * 200).encode()[:4_000_000].decode(errors="ignore")
    page.get_by_role("button", name="Import").click()
    with page.expect_response(re.compile("upload_file")):
        upload(page, "Import", "book.txt", book.encode("utf-8-sig"))
    page.wait_for_function("isAwaiting")
    button(page, "Projector").click()
    expect(button(page, "Exit projector")).to_be_visible(timeout=60_000)
    expect_status(page, re.compile("Merge 0 of [0-9,]{3,}"))
