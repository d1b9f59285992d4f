import socket

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, expect_status, settle
from tests.server import running_app


def sentence_box(page):
    return page.get_by_role("textbox", name="Your sentence:")


@pytest.mark.usefixtures("models")
def test_the_lesson_opens_on_a_real_model_and_a_case_opens_in_encode(visit):
    page = visit("/learn", viewport={"width": 390, "height": 844})
    expect(page.locator(".linked .chip", has_text="41236")).to_be_in_viewport()
    with page.expect_popup() as opened:
        page.locator("figure:has(> .contrast)", has_text="Indentation").get_by_role(
            "link"
        ).last.click()
    expect(opened.value.get_by_role("textbox").first).to_have_value("\treturn x")
    assert "tokenizer=gpt2" in opened.value.url


def test_the_sentence_and_its_step_outlast_a_reload_and_go_to_compare(visit):
    page = visit("/learn")
    sentence_box(page).fill("banana bandana")
    expect(page.get_by_text("14 ÷ 2 = 7.00")).to_be_visible()
    button(page, "Next merge").click()
    page.wait_for_timeout(1000)
    settle(page)
    page.reload()
    expect(sentence_box(page)).to_have_value("banana bandana")
    expect_status(page, "Merge 1 of 3")
    onward = page.get_by_role("button", name="Measure on text that was not trained on")
    onward.click()
    expect(page.get_by_role("textbox", name="Text to measure on")).to_have_value(
        "banana bandana lowly"
    )
    expect(page.get_by_text("Your sentence · 14 bytes")).to_be_in_viewport()
    page.go_back()
    expect(onward).to_be_in_viewport()


def test_a_hub_that_never_answers_leaves_the_rest_of_the_lesson_working(visit, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        hub = f"http://127.0.0.1:{silent.getsockname()[1]}"
        with running_app(environment={"HF_HOME": str(tmp_path), "HF_ENDPOINT": hub}) as own:
            page = visit(f"{own.url}/learn")
            expect(page.get_by_text("So what should you choose?")).to_be_visible()
            sentence_box(page).fill("né né")
            expect(page.get_by_text("7 ÷ 2 = 3.50")).to_be_visible()
            expect(page.get_by_text("The rest of the lesson does not.")).to_be_visible()
