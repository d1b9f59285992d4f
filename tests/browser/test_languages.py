import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, go_to, settle, violations

FRENCH = "Chaque matin, ma voisine ouvre la fenêtre. " * 25


def choose(page, part):
    page.get_by_role("radio", name=part).click()
    settle(page)


def add(page, name, passage):
    page.get_by_role("textbox", name="Language", exact=True).fill(name)
    page.get_by_role("textbox", name="Its translation").fill(passage)
    button(page, "Add").click()
    settle(page)


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (390, 844)])
def test_the_heat_map_the_add_button_and_its_refusal_are_in_sight(visit, width, height):
    page = visit("/languages", viewport={"width": width, "height": height})
    expect(page.locator(".heat-map")).to_be_in_viewport(ratio=1)
    choose(page, "Texts")
    expect(button(page, "Add")).to_be_in_viewport(ratio=1)
    add(page, "French", "Bonjour")
    expect(page.get_by_role("alert")).to_contain_text("cannot say the same")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("textbox", name="Its translation")).to_have_value("Bonjour")


def test_languages_are_added_removed_and_brought_back_across_a_reload(visit):
    page = visit("/languages")
    choose(page, "Texts")
    tags = page.locator("[data-tag]")
    add(page, "French", FRENCH)
    expect(tags.last).to_have_text("French")
    expect(page.get_by_role("textbox", name="Language", exact=True)).to_have_value("")
    tags.filter(has_text="Thai").get_by_role("button").click()
    expect(tags).to_have_count(12)
    add(page, "English", "The house.")
    expect(tags).to_have_count(0)
    page.reload()
    button(page, "Undo").click()
    choose(page, "Prices")
    names = page.locator(".heat-map tbody th")
    expect(names).to_have_count(13)
    assert {"French", "Thai"} & set(names.all_inner_texts()) == {"French"}


def test_the_mix_and_its_merges_outlast_a_page_change_and_a_reload(visit):
    page = visit("/languages")
    choose(page, "Training mix")
    page.locator("[data-tag]").filter(has_text="Thai").get_by_role("button").click()
    page.get_by_role("slider", name="Merges").press("ArrowRight")
    expect(page.locator(".bars thead")).to_contain_text("250 merges")
    go_to(page, "Compare")
    page.get_by_text("Without losing text").wait_for()
    go_to(page, "Languages")
    expect(page.locator(".bars thead")).to_contain_text("250 merges")
    page.reload()
    expect(page.locator(".bars thead")).to_contain_text("250 merges")
    expect(page.locator("[data-tag]")).to_have_text(["Russian", "Hindi"])
    assert violations(page) == []
