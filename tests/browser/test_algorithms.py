import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    button,
    chart,
    chips,
    choose_algorithm,
    choose_option,
    download,
    expect_status,
    settle,
    violations,
)


def test_the_algorithm_is_chosen_on_merges_and_kept_in_the_link(visit):
    page = visit("/?example=hugging-face")
    choose_algorithm(page, "WordPiece")
    expect(page.locator(".bars .winner")).to_have_text("##g + ##s1/20")
    expect(page.get_by_text("has not published")).to_be_visible()
    page.reload()
    choose_option(page, "Last step")
    expect(page.locator(".listed button").first).to_have_text("hugs")


def test_unigram_steps_both_ways_in_an_offline_copy(visit, tmp_path):
    page = visit("/?example=hugging-face-unigram")
    button(page, "Share").click()
    download(page, "Offline copy").save_as(tmp_path / "copy.html")
    copy = visit((tmp_path / "copy.html").as_uri(), offline=True)
    expect_status(copy, "Round 0 of 5")
    at_first = chips(copy).all_text_contents()
    choose_option(copy, "Last step")
    assert chips(copy).all_text_contents() != at_first
    choose_option(copy, "First step")
    expect(chips(copy)).to_have_text(at_first)
    choose_option(copy, "Words affected")
    copy.locator(".bars li", has_text="+23.51").click()
    expect(copy.locator(".column .place")).to_have_text(["hug→hug10 × 2.35"])


def test_a_pair_of_ones_own_is_taken_from_a_bar_or_the_text_and_undone(visit):
    page = visit()
    page.locator(".bars li", has_text="w + e").click()
    page.locator(".take").click()
    expect(page.locator(".listed button")).to_have_text(["we (yours)"])
    expect(page.locator(".story")).to_contain_text("you have 25 tokens, 1 more than greedy")
    expect(chart(page, "Your merges and greedy BPE's")).to_be_visible()
    chips(page).filter(has_text=re.compile("^s$")).first.click()
    expect(page.locator(".take")).to_have_text("Merge s + t instead")
    page.locator(".take").click()
    expect(page.locator(".listed button").first).to_have_text("st (yours)")
    settle(page)
    page.reload()
    expect(page.locator(".listed button")).to_have_count(2)
    button(page, "Undo my merge").click()
    expect(page.locator(".listed button")).to_have_text(["we (yours)"])
    button(page, "Back to greedy BPE").click()
    expect(page.locator(".listed button")).to_have_text(["lo"])


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("algorithm", ["bpe", "wordpiece", "unigram"])
def test_the_places_are_accessible(visit, algorithm, scheme):
    page = visit(f"/?example=story&algorithm={algorithm}&step=7", color_scheme=scheme)
    page.locator(".bars li").last.click()
    expect(page.locator(".views")).to_have_attribute("aria-busy", "false")
    assert violations(page) == []
