import socket

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, corpus_box, expect_status, go_to, labelled, paste, settle
from tests.server import running_app


@pytest.mark.usefixtures("models")
def test_the_lesson_opens_on_ones_own_sentence_and_a_case_opens_in_encode(visit):
    page = visit("/learn", viewport={"width": 390, "height": 844})
    page.get_by_label("Type your own sentence").fill("Hello world")
    expect(page.locator(".st-key-reading .chip")).to_have_text(["Hello15496", "␣world995"])
    page.get_by_text("more cases").click()
    case = page.locator("figure:has(> .contrast)", has_text="Indentation")
    with page.expect_popup() as opened:
        case.get_by_role("link").last.click()
    expect(opened.value.get_by_role("textbox").first).to_have_value("\treturn x")
    assert "tokenizer=gpt2" in opened.value.url


def test_the_words_and_their_step_outlast_a_reload(visit):
    page = visit("/learn?chapter=training")
    words = page.get_by_label("Words to train on")
    words.fill("banana bandana")
    expect_status(page, "Merge 0 of 3")
    button(page, "Next merge").click()
    expect(page.locator(".stepper .source")).to_contain_text("Just done: (97, 110) became 256.")
    page.reload()
    expect(words).to_have_value("banana bandana")
    expect_status(page, "Merge 1 of 3")


def test_a_link_measures_the_readers_text_and_leaves_their_corpus(visit):
    page = visit()
    paste(page, "my own book")
    go_to(page, "Learn")
    page.get_by_role("radio", name="Encode new text").click()
    page.get_by_label("New text to encode").fill("slow")
    expect(page.locator(".pipeline .result").last).to_have_text("[115, 257]")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Measure on text that was not trained on").click()
    labelled(opened.value, "Change the comparison").click()
    expect(opened.value.get_by_role("textbox", name="Text to measure on")).to_have_value("slow")
    go_to(page, "Merges")
    expect(corpus_box(page)).to_have_value("my own book")


def test_a_hub_that_never_answers_leaves_the_lesson_working(visit, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        hub = f"http://127.0.0.1:{silent.getsockname()[1]}"
        with running_app(environment={"HF_HOME": str(tmp_path), "HF_ENDPOINT": hub}) as own:
            page = visit(f"{own.url}/learn")
            expect(page.get_by_text("BPE gets only these numbers.")).to_be_visible()
            settle(page)
            page.get_by_role("radio", name="Train BPE").click()
            expect_status(page, "Merge 0 of 4")
