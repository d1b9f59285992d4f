import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    button,
    download,
    go_to,
    open_popover,
    replies_held_back,
    settle,
    violations,
)


def box(page):
    return page.get_by_role("textbox", name="Text to encode", exact=True)


def tokens(page):
    return page.locator(".playground .tokens .chip")


def count(page):
    return page.locator(".playground .count")


def test_the_tokens_follow_the_typing_and_no_reply_touches_the_box(visit):
    page = visit("/encode?view=steps&text=low")
    with replies_held_back(page):
        box(page).click()
        page.keyboard.type(" rc 猫", delay=150)  # r and c are Streamlit's shortcuts
        page.keyboard.press("Home")
        page.keyboard.type("s")
        composer = page.context.new_cdp_session(page)
        composer.send(
            "Input.imeSetComposition", {"text": "ね", "selectionStart": 1, "selectionEnd": 1}
        )
    expect(count(page)).to_have_text("12 tokens")
    composer.send("Input.insertText", {"text": "寝"})
    page.keyboard.type("!")
    expect(box(page)).to_have_value("s寝!low rc 猫")
    expect(count(page)).to_have_text("13 tokens")


def test_a_long_text_and_its_view_survive_a_page_change_and_a_reload(visit):
    page, text = visit("/encode"), "lower " * 500
    page.get_by_role("radio", name="Stages").click()
    box(page).fill(text)
    go_to(page, "Vocabulary")
    page.locator(".wall .chip").first.wait_for()
    go_to(page, "Encode")
    expect(box(page)).to_have_value(text)
    page.reload()
    expect(box(page)).to_have_value(text)
    expect(page.get_by_text("3. Pre-tokenization")).to_be_visible()


def test_all_ids_are_copied_and_a_refused_text_stays_in_the_box(visit):
    page = visit("/encode", permissions=["clipboard-read", "clipboard-write"])
    box(page).fill("a" * 1500)
    button(page, "Copy ids").click()  # before the server has answered
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == str([97] * 1500)
    box(page).fill("b " * 100_001)
    expect(page.get_by_role("alert")).to_contain_text("200,002 bytes")
    page.get_by_role("radio", name="Stages").click()
    settle(page)
    expect(page.get_by_role("alert")).to_contain_text("200,002 bytes")
    expect(tokens(page)).to_have_count(0)
    open_popover(page, "Share")
    expect(page.get_by_text("no room for the text to encode")).to_be_visible()
    go_to(page, "Vocabulary")
    page.locator(".wall .chip").first.wait_for()
    go_to(page, "Encode")
    expect(page.get_by_role("alert")).to_contain_text("200,002 bytes")
    assert len(box(page).input_value()) == 200_002


def test_choosing_a_token_steps_its_word(visit):
    page = visit("/encode?text=lowest+low")
    tokens(page).last.click()
    expect(page.locator(".tokens .pointed .look")).to_have_text(["␣", "low"])
    labels = page.locator(".rungs .label:visible")
    expect(labels).to_have_text(["merge 1", "merge 2", "tokens"])
    button(page, "Step through").click()
    expect(labels).to_have_text(["merge 1"])
    button(page, "Next step").click()
    expect(labels).to_have_text(["merge 1", "merge 2"])


def test_space_reveals_the_answer_and_a_new_text_hides_it_again(visit):
    page = visit("/encode?example=cs336&first_merges=6&text=nest&hide_answer=true")
    expect(page.locator(".rules li")).to_have_count(6)
    expect(tokens(page)).to_have_count(0)
    page.keyboard.press("Space")
    expect(tokens(page).locator(".look")).to_have_text(["n", "est"])
    box(page).fill("west")
    expect(page.locator(".rules li")).to_have_count(6)
    box(page).press("Space")  # here it is only a space
    settle(page)
    expect(box(page)).to_have_value("west ")
    expect(tokens(page)).to_have_count(0)


def test_on_a_projector_a_clicker_steps_the_ladder(visit):
    page = visit("/encode?example=cs336&first_merges=6&text=nest&projector=true")
    labels = page.locator(".projector .rungs .label:visible")
    for key, rows in ("Shift", 3), ("Space", 1), ("PageDown", 2), ("PageUp", 1):
        page.keyboard.press(key)
        expect(labels).to_have_count(rows)


def test_on_a_phone_the_first_token_and_every_marked_pair_are_in_view(visit):
    text = "a b c d e f g h i j k l m n o p q r s t u v w x y z abcdefghijklmnopqrslow"
    page = visit(f"/encode?text={text}", viewport={"width": 390, "height": 2000})
    expect(page.locator(".rungs .pair-right")).to_have_count(2)
    for chip in tokens(page).first, *page.locator(".rungs .pair-right").all():
        expect(chip).to_be_in_viewport(ratio=0.9)


def test_an_offline_copy_made_at_once_holds_the_new_text(visit):
    page = visit("/encode?view=steps&text=low")
    page.locator(".stepper .status").wait_for()
    box(page).fill("lo猫")
    page.get_by_role("button", name="Take these steps away").click()
    copy = download(page, "Offline copy").path().read_text(encoding="utf-8")
    assert "猫" in copy


@pytest.mark.usefixtures("models")
def test_a_typed_special_token_brings_its_switch(visit):
    page = visit("/encode?tokenizer=gpt2")
    box(page).fill("<|endoftext|>")
    expect(count(page)).to_have_text("7 tokens")
    page.get_by_role("switch", name="special token").check()
    expect(tokens(page).locator(".id")).to_have_text(["50256"])


@pytest.mark.usefixtures("models")
def test_each_view_passes_axe_and_fits_a_phone(visit):
    page = visit("/encode?tokenizer=t5-small", viewport={"width": 390, "height": 3000})
    page.locator(".rungs").wait_for()
    for view in ("Stages", "Side by side", "Bytes", "Decode", "One word"):
        page.get_by_role("radio", name=view).click()
        settle(page)
        page.locator(".figures figure").first.wait_for()
        assert violations(page) == []
        assert page.get_by_test_id("stMain").evaluate("e => e.scrollWidth <= e.clientWidth")
