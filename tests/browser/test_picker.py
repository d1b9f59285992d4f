import runpy

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    download,
    go_to,
    settle,
    upload,
)
from tests.server import free_port, running_app
from tests.support import DATA


def test_a_saved_tokenizer_comes_back_on_both_pages(visit):
    page, saved = (
        visit("/encode?text=wow+the+world+is+amazing"),
        (DATA / "wonders.v1.json").read_bytes(),
    )
    upload(page, "Open a saved tokenizer", "cut.json", saved[:-20])
    expect(page.get_by_role("alert")).to_contain_text("cut off")
    settle(page)
    upload(page, "Open a saved tokenizer", "whole.json", saved)
    expect(page.get_by_text("19 tokens")).to_be_visible()
    page.keyboard.press("Escape")
    page.locator(".linked").first.locator(".chip").first.hover()
    expect(page.locator(".pointed")).to_have_text(["wo", "24"])
    go_to(page, "Vocabulary")
    expect(page.get_by_text("27 of 27 tokens")).to_be_visible()


@pytest.mark.parametrize(
    ("tab", "filename"),
    [
        ("Save", "bpe-tokenizer.json"),
        ("Hugging Face", "tokenizer.json"),
        ("tiktoken", "bpe.tiktoken"),
    ],
)
def test_each_download_loads_with_the_snippet_beside_it(
    visit, tab, filename, tmp_path, monkeypatch
):
    page = visit("/vocabulary?split=gpt4")
    page.get_by_role("button", name="Save and export").click()
    page.get_by_role("tab", name=tab).click()
    download(page, f"Download {filename}").save_as(tmp_path / filename)
    snippet = page.get_by_role("tabpanel", name=tab).get_by_test_id("stCode").inner_text()
    (tmp_path / "snippet.py").write_text(snippet, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert runpy.run_path("snippet.py")["ids"] == [258, 115, 116]


def test_without_the_hub_a_model_gets_one_line_and_the_rest_works(visit, tmp_path):
    no_hub = {"HF_HOME": str(tmp_path), "HF_ENDPOINT": f"http://127.0.0.1:{free_port()}"}
    with running_app(environment=no_hub) as own:
        page = visit(f"{own.url}/encode?tokenizer=gpt2")
        expect(page.get_by_role("alert")).to_contain_text("GPT-2 could not be downloaded")
        go_to(page, "Languages")
        page.get_by_role("button", name="Add real models").click()
        expect(page.get_by_role("alert")).to_contain_text("Also left out: mBERT, T5")
        expect(page.locator(".heat-map tbody tr")).to_have_count(13)
