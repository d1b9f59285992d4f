import re
import time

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
from tests.server import running_app

SESSION = "root => root.playground.payload.session"
# An element can have a size, and still be clipped by a parent or hold more than it shows.
CUT_OFF = """elements => new Promise((resolve) => {
    const observer = new IntersectionObserver((entries) => {
        observer.disconnect();
        resolve(entries.filter(({ intersectionRatio, target }) => intersectionRatio < 0.98
            || target.matches("textarea") && target.scrollHeight > target.clientHeight + 1
        ).map(({ target }) => target.value ?? target.textContent));
    });
    elements.forEach((each) => observer.observe(each));
})"""
SENTENCES = [
    "How many r's are in strawberry?",
    "The ferry carried the milk, the mail, and whatever people had forgotten on it the day before.",
    "猫は窓のそばで静かに眠っています。",
    "बिल्ली खिड़की के पास सो रही है।",
    "القطة نائمة بجانب النافذة",
    "Every evening the keeper of the shed wrote down what had been found, and by whom. " * 4,
]


def box(page):
    return page.get_by_role("textbox", name="Text to encode", exact=True)


def tokens(page):
    return page.locator(".playground .tokens .chip")


def expect_whole(elements):
    """Waits until all are in view, since a projector's zoom follows a frame or two later."""
    expect(elements.first).to_be_visible()
    deadline = time.monotonic() + 20
    while (cut := elements.evaluate_all(CUT_OFF)) and time.monotonic() < deadline:
        pass
    assert cut == []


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


def test_the_ids_are_copied_on_a_host_that_has_no_clipboard(visit):
    page = visit("/encode?text=ab")
    page.add_init_script("delete Navigator.prototype.clipboard")  # as under plain HTTP
    page.reload()
    button(page, "Copy ids").click()
    expect(button(page, "Copied")).to_be_visible()
    box(page).select_text()
    page.keyboard.press("Control+v")
    expect(box(page)).to_have_value("[97, 98]")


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
    page = visit("/encode?example=cs336&first_merges=6&text=nest")
    page.get_by_role("switch", name="Hide answer").click()
    expect(page.locator(".rules li")).to_have_count(6)
    expect(tokens(page)).to_have_count(0)
    settle(page)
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
    page.get_by_role("button", name="Keep these steps").click()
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


@pytest.mark.usefixtures("models")
def test_a_typed_text_goes_into_a_chat_once(visit):
    page = visit("/encode?tokenizer=SmolLM2")
    box(page).fill("Hi")
    button(page, "Put it in a chat").click()
    expect(box(page)).to_have_value(re.compile(r"user\nHi<\|im_end\|>\n<\|im_start\|>assistant\n$"))
    expect(tokens(page).first.locator(".look")).to_have_text("<|im_start|>")
    expect(button(page, "Put it in a chat")).to_have_count(0)


def test_the_revealed_answer_and_the_row_outlast_a_restart_and_a_reload(visit):
    with running_app() as first:
        page = visit(f"{first.url}/encode?text=lowest")
        page.get_by_role("switch", name="Hide answer").check()
        page.locator(".question").wait_for()
        box(page).fill("slowest")
        expect(page).to_have_url(re.compile("text=slowest"))
        box(page).press("PageDown")
        button(page, "Step through").click()
        button(page, "Next step").click()
        session = page.evaluate(SESSION, page.locator(".playground").element_handle())
    with running_app(port=first.port):
        page.wait_for_function(
            f"root => ({SESSION})(root) !== '{session}'",
            arg=page.locator(".playground").element_handle(),
        )
        for _ in "restarted", "reloaded":
            settle(page)
            expect(page.locator(".rungs .label:visible")).to_have_text(["merge 1", "merge 2"])
            expect(tokens(page)).to_have_count(4)
            page.reload()


@pytest.mark.parametrize(("width", "height"), [(390, 664), (1280, 720), (1920, 1080)])
def test_the_text_its_tokens_and_the_ladder_are_whole(visit, width, height):
    is_phone = width < height
    link = f"/encode?example=story&hide_answer=true&projector={str(not is_phone).lower()}"
    page = visit(link, viewport={"width": width, "height": height})
    for text in SENTENCES:
        box(page).fill(text)
        expect(page.locator(".question")).to_be_visible()
        settle(page)
        expect_whole(box(page))
        page.keyboard.press("PageDown")
        page.locator(".rungs").wait_for()
        settle(page)
        for part in ".typed", ".tokens", ".rungs":
            if is_phone:
                page.locator(part).scroll_into_view_if_needed()
            expect_whole(page.locator(part).locator("textarea, .chip:visible"))


@pytest.mark.usefixtures("models")
@pytest.mark.parametrize(("width", "height"), [(390, 664), (1280, 720)])
def test_the_first_screen_shows_a_real_models_whole_ladder(visit, width, height):
    page = visit(
        f"/encode?tokenizer=gpt2&text={SENTENCES[1]}", viewport={"width": width, "height": height}
    )
    expect(page.locator(".rungs .pair-left").nth(3)).to_be_visible()
    expect_whole(page.locator(".rungs .cell .chip"))
