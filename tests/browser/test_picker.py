import re

import pytest
from playwright.sync_api import expect

import bpe
from tests.browser.driving import (
    button,
    download,
    go_to,
    open_popover,
    settle,
    upload,
    values,
)
from tests.server import free_port, running_app
from tests.support import DATA


def test_a_saved_tokenizer_comes_back_on_both_pages_and_after_a_reload(visit):
    page = visit("/encode?text=wow+the+world+is+amazing")
    saved = (DATA / "wonders.v1.json").read_bytes()
    upload(page, "More", "cut.json", saved[:-20])
    expect(page.get_by_role("alert")).to_contain_text("cut off")
    settle(page)
    upload(page, "More", "whole.json", saved)
    expect(page.get_by_text("19 tokens")).to_be_visible()
    page.keyboard.press("Escape")
    go_to(page, "Vocabulary")
    expect(page.get_by_text("27 tokens: 5 learned")).to_be_visible()
    page.reload()
    expect(page.get_by_text("27 tokens: 5 learned")).to_be_visible()


def test_save_gives_the_whole_tokenizer_unless_asked_for_less(visit):
    page = visit("/encode")
    open_popover(page, "More")
    page.get_by_role("tab", name="Fewer merges").click()
    page.get_by_label("Merges to use, of 4").fill("2")
    page.get_by_role("tab", name="Save").click()
    settle(page)
    assert len(bpe.load(download(page, "Download bpe-tokenizer.json").path()).merges) == 4
    page.get_by_text("Save only the 2 merges in use, and not all 4").click()
    assert len(bpe.load(download(page, "Download bpe-tokenizer.json").path()).merges) == 2


@pytest.mark.usefixtures("models")
def test_a_name_opens_its_model_and_a_path_is_refused(visit):
    page = visit("/encode?text=Hello")
    open_popover(page, "More")
    name = page.get_by_label("A model's name on the Hugging Face hub")
    name.fill("../gpt2")
    name.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("neither a path nor a web address")
    name.fill("FacebookAI/roberta-base")
    button(page, "Fetch").click()
    expect(page.locator(".tokens .id")).to_have_text(["31414"])
    assert "tokenizer=roberta-base" in page.url


@pytest.mark.usefixtures("models")
def test_the_list_finds_a_model_by_its_hub_name(visit):
    page = visit("/encode")
    open_popover(page, "More")
    page.get_by_role("combobox", name="from the list").fill("t5-small")
    page.get_by_role("option").click()
    expect(page).to_have_url(re.compile("tokenizer=t5-small"))
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)
    expect(page.get_by_role("radio", name="T5")).to_be_checked()
    page.get_by_role("radio", name="GPT-2").click()
    expect(page).to_have_url(re.compile("tokenizer=gpt2"))


def test_without_the_hub_a_model_gets_one_line_and_the_rest_works(visit, tmp_path):
    no_hub = {"HF_HOME": str(tmp_path), "HF_ENDPOINT": f"http://127.0.0.1:{free_port()}"}
    with running_app(environment=no_hub) as own:
        page = visit(f"{own.url}/encode?tokenizer=gpt2")
        expect(page.get_by_role("alert")).to_contain_text("The hub could not be reached")
        expect(page.locator(".playground .count")).to_contain_text("tokens")
        go_to(page, "Languages")
        expect(values(page, "Token cost by language")).to_have_count(13 * 3)
        expect(page.get_by_role("alert")).to_contain_text("The hub could not be reached")
