from itertools import pairwise

import pytest
from playwright.sync_api import expect

import bpe
from tests.browser.driving import (
    button,
    chart,
    download,
    go_to,
    open_popover,
    settle,
    upload,
    values,
    violations,
)
from tests.support import MARKUP

LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 844}


CHANGE = "Change the comparison"
MEASURES = ("Token count", "Vocabulary size", "Compression ratio")


def test_the_first_screen_has_three_charts_and_the_slider_moves_bpe(visit):
    page = visit("/compare", viewport=LAPTOP)
    expect(values(page)).to_have_text(["25", "28", "5", "15"])
    for title in MEASURES:
        expect(chart(page, title)).to_be_in_viewport(ratio=1)
    slider = page.get_by_role("slider", name="Number of BPE merges")
    expect(page.locator(".chip.lost").first).to_be_in_viewport()
    place = page.get_by_test_id("stSlider").bounding_box()
    slider.press("ArrowLeft")
    expect(values(page).last).to_have_text("17")
    expect(values(page, "Vocabulary size").last).to_have_text("259")
    expect(page.locator("figcaption").first).to_have_text("BPE 17 tokens")
    assert page.get_by_test_id("stSlider").bounding_box() == place
    page.get_by_text("All the figures").click()
    expect(chart(page, "Token count, by merges").get_by_text("17", exact=True)).to_be_attached()
    assert "first_merges=3" in page.url
    open_popover(page, CHANGE)
    button(page, "word").click()
    expect(values(page)).to_have_text(["25", "28", "17"])
    page.reload()
    expect(values(page)).to_have_text(["25", "28", "17"])


@pytest.mark.parametrize(
    "query",
    ["", "example=python-manual", "example=superbpe", "part=size", "part=pinned&pin=max_merges=2"],
)
def test_on_a_phone_the_first_chart_starts_near_the_top(visit, query):
    page = visit(f"/compare?{query}", viewport={"width": 390, "height": 664})
    first = page.get_by_test_id("stVegaLiteChart").first
    first.locator("svg.marks").wait_for()
    settle(page)
    assert first.bounding_box()["y"] <= 300


@pytest.mark.usefixtures("models")
@pytest.mark.parametrize(
    ("part", "title", "count"),
    [("tokenizers", "Token count, by merges", 12), ("size", "Compression by vocabulary size", 10)],
)
def test_the_names_of_eight_more_tokenizers_stay_apart(visit, part, title, count):
    models = "gpt2,roberta-base,bert-base-uncased,t5-small,pythia-70m,smollm2-135m-instruct"
    compared = f"{models},trained:wordpiece,trained:unigram"
    page = visit(f"/compare?example=story&part={part}&compared={compared}", viewport=PHONE)
    if part == "tokenizers":
        page.get_by_text("All the figures").click(timeout=60_000)
    names = chart(page, title).locator(".mark-text.role-mark").first.locator("text")
    expect(names).to_have_count(count, timeout=60_000)
    expect(names.filter(has_text="⚠ BERT")).to_have_count(1)
    boxes = sorted((each.bounding_box() for each in names.all()), key=lambda box: box["y"])
    assert all(lower["y"] - upper["y"] >= 16 for upper, lower in pairwise(boxes))
    assert all(box["x"] + box["width"] <= PHONE["width"] for box in boxes)


def test_a_chart_has_a_tooltip_and_is_saved_as_a_picture(visit):
    page = visit("/compare", viewport=LAPTOP)
    chart(page, "Token count").locator(".mark-rect.role-mark path").nth(2).hover(force=True)
    expect(page.locator("#vg-tooltip-element")).to_contain_text(
        "3 unknown tokens (“the”, “slowest”, “is”)"
    )
    assert download(page, "Download as PNG").path().read_bytes().startswith(b"\x89PNG")


def test_no_chart_is_wider_than_a_small_phone(visit):
    page = visit("/compare?example=story", viewport={"width": 360, "height": 740})
    expect(page.locator("[data-testid=stVegaLiteChart] svg.marks")).to_have_count(3)
    for title in page.locator(".role-title").all():
        assert title.evaluate("title => title.getBoundingClientRect().right") <= 360


def test_unspaced_text_shows_no_false_unknown_and_words_ratio_flattens_no_bar(visit):
    page = visit("/compare?example=dna", viewport=LAPTOP)
    page.get_by_role("spinbutton", name="passage").fill("7")
    page.keyboard.press("Enter")
    settle(page)
    expect(page.locator(".panels figure")).to_have_count(8)
    expect(page.locator(".panels figure:first-child .chip.lost")).to_have_count(0)
    expect(values(page, "Compression ratio").nth(2)).to_contain_text("off the scale")
    page.reload()
    expect(page.get_by_role("spinbutton", name="passage")).to_have_value("7")


def test_a_handout_is_offered_under_share(visit):
    page = visit("/")
    open_popover(page, "Share")
    assert "**l o** w" in download(page, "Markdown").path().read_text(encoding="utf-8")
    assert download(page, "Picture").suggested_filename == "steps.svg"


def test_the_text_to_measure_on_is_typed_or_uploaded(visit):
    page = visit("/compare?measure=new")
    open_popover(page, CHANGE)
    page.get_by_role("textbox", name="Text to measure on").fill(MARKUP)
    page.get_by_text("All the figures").click()  # which closes the popover
    expect(values(page).first).to_have_text(str(len(MARKUP)))
    csv = download(page, "Download the figures").path().read_text(encoding="utf-8-sig")
    assert f'"character",{len(MARKUP)},' in csv
    for repeats in (2, 100_000):  # in the box, and too long for it
        upload(page, CHANGE, "new.txt", b"low " * repeats)
        expect(values(page).nth(2)).to_have_text(f"{repeats:,}")
        expect(chart(page, "Token count")).to_contain_text("Measured on: new.txt")
    button(page, "Type a text instead").click()
    expect(values(page).nth(2)).to_have_text("2")
    settle(page)
    page.reload()
    expect(chart(page, "Token count")).to_contain_text("Measured on: new.txt")


def test_one_click_adopts_a_size(visit):
    page = visit("/compare?example=story&part=size")
    page.get_by_role("radio", name="512").click()
    expect(chart(page, "Compression by vocabulary size")).to_contain_text("current size is 512")
    assert "max_merges=256" in page.url


def test_a_pin_outlasts_a_page_change_and_a_reload(visit):
    page = visit("/compare?example=story")
    open_popover(page, CHANGE)
    button(page, "Try a change").click()
    page.get_by_role("menuitem", name="GPT-2's pattern").click()
    expect(page.get_by_text("Now: GPT-2's pattern")).to_be_visible()
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)
    go_to(page, "Languages")
    chart(page, "Token cost by language").wait_for()
    go_to(page, "Compare")
    expect(values(page)).to_have_count(2)
    page.reload()
    expect(page.get_by_text("Only in the pinned run").first).to_be_visible()
    assert violations(page) == []
    open_popover(page, CHANGE)
    button(page, "Unpin").click()
    expect(values(page)).to_have_count(4)
    expect(page.get_by_role("radio", name="Pinned run")).to_have_count(0)


def test_a_list_of_tokenizers_shows_its_choice_on_the_next_page_too(visit):
    page = visit("/encode")
    upload(page, "More", "mine.json", bpe.train("low lower").to_json().encode())
    chosen = page.get_by_text("File: mine.json")
    expect(chosen).to_be_visible()
    page.keyboard.press("Escape")
    for name in ("Vocabulary", "Compare", "Languages"):
        go_to(page, name)
        expect(page).to_have_title(f"{name} · BPE Explorer")
        settle(page)
        if name == "Vocabulary":
            expect(chosen).to_be_visible()
    expect(page.get_by_test_id("stMultiSelect")).to_contain_text("File: mine.json")
    page.reload()
    chart(page, "Token cost by language").get_by_text("mine.json").wait_for()
    settle(page)
    expect(page.get_by_test_id("stMultiSelect")).to_contain_text("File: mine.json")


@pytest.mark.parametrize("popover", ["Corpus", "Settings", CHANGE])
def test_a_popover_fits_a_phone(visit, popover):
    page = visit("/compare?measure=new", viewport=PHONE)
    open_popover(page, popover)
    panel = page.get_by_test_id("stPopoverBody").get_by_test_id("stVerticalBlock").last
    assert panel.evaluate("panel => panel.getBoundingClientRect().right") <= PHONE["width"]
