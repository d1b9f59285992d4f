from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.driving import chart, go_to, settle, upload, values, violations

HEAT_MAP = "Token cost by language"


def choose(page, part):
    page.get_by_role("radio", name=part).click()
    settle(page)


def axis_labels(page, title, axis):
    """The labels of the X or Y axis, from the left or from the top."""
    labels = chart(page, title).locator(f"[aria-label^='{axis}-axis'] .role-axis-label text")
    placed = [(each.bounding_box(), each.text_content()) for each in labels.all()]
    return sorted(placed, key=lambda label: label[0][axis.lower()])


def languages_in(page, title):
    return [name for _, name in axis_labels(page, title, "Y")]


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (390, 844)])
def test_the_heat_map_is_in_sight(visit, width, height):
    page = visit("/languages", viewport={"width": width, "height": height})
    expect(chart(page, HEAT_MAP)).to_be_in_viewport(ratio=0.9)


def test_the_charts_are_sorted_again_when_their_data_change(visit):
    page = visit("/languages")
    expect(values(page, HEAT_MAP).first).to_have_text("7.7×")
    page.get_by_role("combobox", name="Sort by").click()
    page.get_by_role("option", name="character").click()
    expect(values(page, HEAT_MAP).last).to_have_text("0.3×")
    assert languages_in(page, HEAT_MAP)[-3:] == ["Korean", "Japanese", "Chinese"]
    choose(page, "Training mix")
    mix = "Tokens, by training text"
    page.get_by_role("slider", name="Merges").press("Home")
    expect(chart(page, mix)).to_contain_text("; 0 merges")
    assert languages_in(page, mix)[-1] == "Chinese"


def test_the_headings_stay_apart_on_a_phone(visit):
    address = "/languages?example=story&compared=trained:wordpiece,trained:unigram"
    page = visit(address, viewport={"width": 360, "height": 740})
    expect(values(page, HEAT_MAP)).to_have_count(13 * 6)
    boxes = [box for box, _ in axis_labels(page, HEAT_MAP, "X")]
    assert len(boxes) == 6
    assert all(left["x"] + left["width"] < right["x"] for left, right in pairwise(boxes))


def test_a_paste_and_a_file_are_compared_only_with_each_other_across_a_reload(visit):
    page = visit("/languages?languages=texts&sort_by=byte")
    page.get_by_role("textbox", name="Passage to measure").fill("The house.")
    page.get_by_role("textbox", name="Add a language").fill("Dutch")
    page.keyboard.press("Enter")
    expect(page.get_by_role("combobox", name="Language")).to_have_value("Dutch")
    upload(page, "Upload the passage", "dutch.txt", "Het grote\r\nhuis.".encode("utf-16"))
    expect(page.get_by_role("textbox", name="Passage to measure")).to_have_value("Het grote\nhuis.")
    settle(page)
    page.reload()
    choose(page, "Token cost")
    expect(
        page.get_by_text("Dutch pays most: 15 tokens for what English says in 10")
    ).to_be_visible()
    chart(page, HEAT_MAP).wait_for()
    assert languages_in(page, HEAT_MAP) == ["Dutch", "English"]


def test_the_mix_and_its_merges_outlast_a_page_change_and_a_reload(visit):
    page = visit("/languages")
    choose(page, "Training mix")
    page.locator("[data-tag]").filter(has_text="Thai").get_by_role("button").click()
    page.get_by_role("slider", name="Merges").press("ArrowRight")
    expect(chart(page, "Tokens, by training text")).to_contain_text("250 merges")
    go_to(page, "Compare")
    page.get_by_text("Without losing text").wait_for()
    go_to(page, "Languages")
    expect(chart(page, "Tokens, by training text")).to_contain_text("250 merges")
    page.reload()
    expect(chart(page, "Tokens, by training text")).to_contain_text("250 merges")
    expect(page.locator("[data-tag]")).to_have_text(["Russian", "Hindi"])
    assert violations(page) == []


def test_the_dearest_language_is_taught_in_one_click(visit, models):
    page = visit("/languages?compared=gpt2")
    page.get_by_role("button", name="Teach GPT-2 some Thai").click()
    page.get_by_role("button", name="Next merge").click()
    expect(page.get_by_text("with id 50257").first).to_be_visible()
    go_to(page, "Languages")
    expect(page.get_by_text("the Thai passage falls from")).to_be_visible()


def test_teach_opens_the_extension_on_merges(visit, models):
    page = visit("/languages?max_merges=0")
    page.get_by_role("button", name="Teach GPT-2 some Hindi").click()
    expect(page.locator(".stepper .status")).to_have_text("Merge 0 of 147")
    assert page.url.endswith("/?example=gpt2-hindi")
