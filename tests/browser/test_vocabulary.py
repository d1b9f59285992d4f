import pytest
from playwright.sync_api import expect

from tests.browser.driving import go_to, open_popover, pick_example, settle


def root(page):
    return page.locator(".tree .chip .look").first


def test_the_search_and_the_chosen_token_survive_a_page_change_and_a_reload(visit):
    page = visit("/vocabulary?listing=order")
    page.get_by_role("textbox", name="Search").press_sequentially("lowe", delay=120)
    expect(page.locator(".wall .look")).to_have_text(["lowe", "␣lowe"])
    page.locator(".wall .chip").last.click()
    expect(root(page)).to_have_text("␣lowe")
    page.locator(".tree .chip", has_text="256").click()
    expect(root(page)).to_have_text("lo")
    go_to(page, "Encode")
    page.locator(".playground .chip").first.wait_for()
    go_to(page, "Vocabulary")
    expect(root(page)).to_have_text("lo")
    page.reload()
    expect(page.get_by_role("textbox", name="Search")).to_have_value("lowe")
    expect(root(page)).to_have_text("lo")


def test_a_chosen_token_leaves_with_its_vocabulary(visit):
    page = visit("/vocabulary?example=story")
    page.get_by_role("button", name="Later").click()
    page.locator(".wall .chip", has_text="500").click()
    expect(page.locator(".portrait dd").first).to_have_text("500")
    open_popover(page, "Corpus")
    pick_example(page, "Turtle")
    settle(page)
    expect(root(page)).to_have_text("␣lowe")


@pytest.mark.usefixtures("models")
def test_a_wide_merge_tree_is_whole(visit):
    page = visit("/vocabulary?tokenizer=gpt2&search=SolidGoldMagikarp")
    expect(root(page)).to_have_text("␣SolidGoldMagikarp")
    for leaf in page.locator(".tree .chip").all():
        leaf.scroll_into_view_if_needed()
        expect(leaf).to_be_in_viewport(ratio=0.95)


def test_on_a_phone_a_tap_brings_the_tree_into_view(visit):
    page = visit("/vocabulary?example=story", viewport={"width": 390, "height": 664})
    page.locator(".wall .chip", has_text="270").click()
    expect(page.locator(".portrait dd").first).to_have_text("270")
    expect(page.locator(".tree")).to_be_in_viewport(ratio=0.99)
