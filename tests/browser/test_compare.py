import pytest
from playwright.sync_api import expect

import bpe
from tests.browser.driving import button, download, go_to, open_fold, settle, upload, violations
from tests.support import MARKUP

LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 844}


def token_counts(page):
    return page.locator(".bars td:nth-child(2) .value")


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_first_screen_has_the_figures_and_the_tokens(visit, viewport):
    page = visit("/compare", viewport=viewport)
    expect(token_counts(page)).to_have_text(["25", "28", "5", "15"])
    expect(page.locator(".bars")).to_be_in_viewport(ratio=1)
    expect(page.locator(".panels .chip").first).to_be_in_viewport()


def test_unspaced_text_shows_no_false_unknown_and_words_ratio_flattens_no_bar(visit):
    page = visit("/compare?example=dna", viewport=LAPTOP)
    page.get_by_role("spinbutton", name="Passage").fill("7")
    page.keyboard.press("Enter")
    settle(page)
    expect(page.locator(".panels figure")).to_have_count(4)
    expect(page.locator(".chip.lost")).to_have_count(0)
    assert page.locator(".bars td:nth-child(4) .fill").last.bounding_box()["width"] > 100
    page.reload()
    expect(page.get_by_role("spinbutton", name="Passage")).to_have_value("7")


def test_the_text_to_measure_on_is_typed_or_uploaded(visit):
    page = visit("/compare?measure=new")
    page.get_by_role("textbox", name="Text to measure on").fill(MARKUP)
    csv = download(page, "Figures as CSV").path().read_text(encoding="utf-8-sig")
    assert f'"character",{len(MARKUP)},' in csv
    for repeats in (2, 100_000):  # in the box, and too long for it
        upload(page, "Upload", "new.txt", b"low " * repeats)
        expect(token_counts(page).nth(2)).to_have_text(f"{repeats:,}")
    page.keyboard.press("Escape")
    button(page, "Type a text instead").click()
    expect(token_counts(page).nth(2)).to_have_text("2")


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_no_label_of_the_size_plot_covers_another(visit, viewport):
    page = visit("/compare?example=story&part=size&algorithm=unigram", viewport=viewport)
    labels = page.locator(".plot .name")
    expect(labels).to_have_count(3)
    boxes = [label.evaluate("label => label.getBoundingClientRect()") for label in labels.all()]
    for index, one in enumerate(boxes):
        assert 0 <= one["left"] < one["right"] <= viewport["width"]
        for other in boxes[:index]:
            across = min(one["right"], other["right"]) - max(one["left"], other["left"])
            down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
            assert min(across, down) < 5  # the glyphs are lower than their box
    assert violations(page) == []


def test_a_pin_outlasts_a_page_change_and_a_reload(visit):
    page = visit("/compare?example=story&part=pinned")
    button(page, "Try a change").click()
    page.get_by_role("menuitem", name="GPT-2's pattern").click()
    rows = page.locator(".bars tbody th")
    expect(rows).to_contain_text(["Words keep the space", "GPT-2's pattern"])
    go_to(page, "Languages")
    page.locator(".heat-map").wait_for()
    go_to(page, "Compare")
    expect(rows).to_have_count(2)
    page.reload()
    expect(page.get_by_text("Only in the pinned run")).to_be_visible()
    assert violations(page) == []


def test_a_list_of_tokenizers_shows_its_choice_on_the_next_page_too(visit):
    page = visit("/encode")
    page.get_by_test_id("stPopoverButton").filter(has_text="Open").click()
    page.locator("input[type=file]").wait_for(state="attached")
    upload(page, "Open", "mine.json", bpe.train("low lower").to_json().encode())
    chosen = page.get_by_role("combobox", name="Tokenizer")
    expect(chosen).to_have_value("File: mine.json")
    page.keyboard.press("Escape")
    for name in ("Vocabulary", "Compare", "Languages"):
        go_to(page, name)
        expect(page).to_have_title(f"{name} · BPE Explorer")
        settle(page)
        if name == "Vocabulary":
            expect(chosen).to_have_value("File: mine.json")
    expect(page.get_by_test_id("stMultiSelect")).to_contain_text("File: mine.json")
    page.reload()
    expect(page.get_by_test_id("stMultiSelect")).to_contain_text("File: mine.json")


@pytest.mark.parametrize("fold", ["Corpus", "Settings"])
def test_a_fold_fits_a_phone(visit, fold):
    page = visit("/compare", viewport=PHONE)
    open_fold(page, fold)
    panel = page.get_by_test_id("stPopoverBody").get_by_role("tabpanel").first.bounding_box()
    assert panel["x"] + panel["width"] <= PHONE["width"]
