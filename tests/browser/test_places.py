"""The pair is in sight at every step of a long text, and its places add up to its count."""

import re
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

import bpe
from bpe_explorer.corpus import links
from tests import naive
from tests.browser.driving import (
    button,
    choose_option,
    download,
    expect_status,
    go_to,
    play_fastest,
)
from tests.support import split_words

# Whether both halves of the first pair are what one finds at their own middles.
IN_SIGHT = """stepper => {
    const left = stepper.querySelector(".column [data-next-pair]");
    return Boolean(left) && [left, left.nextSibling].every((chip) => {
        const { x, y, width, height } = chip.getBoundingClientRect();
        return chip.contains(chip.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
    });
}"""


def jump(page, step):
    page.get_by_role("slider").fill(str(step))
    expect(page.locator(".stepper .views")).to_have_attribute("aria-busy", "false")


def in_sight(page):
    return page.locator(".stepper").evaluate(IN_SIGHT)


def shown_sum(page):
    total = 0
    for tag in page.locator(".column .tag").all_text_contents():
        first, _, second = tag.replace(",", "").partition("×")
        total += int(first.replace(" ", "") or 1) * int(second or 1)
    return total


@pytest.mark.parametrize(
    "query",
    [
        "example=story",
        "example=story&split=none&max_merges=300",
        "example=story&base=chars&end_of_word=_&ties=greatest",
        "example=japanese",
        "example=dna",
    ],
)
def test_the_places_of_any_bar_add_up_to_a_naive_count(visit, query):
    scene = links.from_parameters(dict(parse_qsl(query)))
    tokenizer = bpe.train(scene.corpus.text, scene.settings)
    page, last = visit(f"/?{query}", reduced_motion="reduce"), len(tokenizer.merges) - 1
    for step in (0, 1, 30, last // 2, last):
        jump(page, step)
        earlier = tokenizer.first(step)
        words = split_words(scene.corpus.text, scene.settings)
        counts = naive.count_pairs(earlier.encode_words(words))
        assert in_sight(page), step
        assert shown_sum(page) == counts[tokenizer.merges[step][:2]] == max(counts.values())
        tracks = page.locator(".track").evaluate_all("all => all.map(each => each.offsetWidth)")
        assert len(set(tracks)) == 1
        if step:
            button(page, "Show the last step").click()
            expect(page.locator(".column [data-just-made]").first).to_be_in_viewport()
        if step < last:
            page.locator(".bars li").nth(1).click()
            expect(page.locator(".stepper .views")).to_have_attribute("aria-busy", "false")
            assert shown_sum(page) == sorted(counts.values())[-2]
            expect(page.locator("[data-next-pair]")).to_have_count(0)


def test_the_pair_is_in_sight_at_every_step_of_fast_play(visit):
    page = visit("/?example=python-manual&step=700")
    expect_status(page, re.compile("Merge 700 of"))
    page.locator(".stepper").evaluate(
        f"""stepper => {{
            window.seen = [];
            const status = stepper.querySelector(".status");
            new MutationObserver(() => seen.push(({IN_SIGHT})(stepper)))
                .observe(status, {{ subtree: true, characterData: true }});
        }}"""
    )
    play_fastest(page)
    page.wait_for_function("seen.length > 100", timeout=60_000)
    assert all(page.evaluate("seen"))


def test_a_projector_and_an_offline_copy_show_the_places_and_the_list(visit, tmp_path):
    page = visit("/?example=story&step=400")
    button(page, "Share").click()
    download(page, "Offline copy").save_as(tmp_path / "copy.html")
    copy = visit((tmp_path / "copy.html").as_uri(), offline=True)
    copy.get_by_label("Projector").check()
    for step in (400, 3, 499):
        jump(copy, step)
        assert in_sight(copy)
        expect(copy.locator(".listed button").first).to_be_in_viewport(ratio=0.9)


WATCH_FOR_ANSWERS = """
    const attach = Element.prototype.attachShadow;
    Element.prototype.attachShadow = function (options) {
        const root = attach.call(this, options);
        new MutationObserver(() => {
            window.wasShown ||= Boolean(root.querySelector(".bars li, [data-next-pair]"));
        }).observe(root, { childList: true, subtree: true, attributes: true });
        return root;
    };"""


def test_a_hidden_answer_never_shows_until_it_is_revealed(visit):
    page = visit("/?example=story&step=26")
    for name in ("Hide answer", "Ids"):
        choose_option(page, name)
    page.add_init_script(WATCH_FOR_ANSWERS)
    page.reload()
    expect(button(page, "Reveal")).to_be_visible()
    go_to(page, "Compare")
    go_to(page, "Merges")
    expect(button(page, "Reveal")).to_be_visible()
    expect(page.locator("[data-show=ids]")).to_have_attribute("aria-pressed", "true")
    assert not page.evaluate("window.wasShown")
    button(page, "Reveal").click()
    assert in_sight(page)
    assert page.evaluate("window.wasShown")


def test_the_running_text_stays_available_and_scrolls_to_a_revealed_pair(visit):
    page = visit("/?example=story&step=26")
    for name in ("Hide answer", "Running text"):
        choose_option(page, name)
    expect(page.locator("[data-view=text]")).to_have_attribute("aria-pressed", "true")
    button(page, "Reveal").click()
    assert page.locator(".stepper").evaluate(
        "({ stepper: { stage } }) => Boolean(stage.firstInSight(stage.layout.marked))"
    )
    page.reload()
    expect(page.locator("[data-view=text]")).to_have_attribute("aria-pressed", "true")


SHOWN = """stepper => [...stepper.querySelectorAll(":is(.column, .bars, .explanation, .outcome) *")]
    .map(({ tagName, className, textContent, style, dataset }) =>
        [tagName, className, textContent, style.cssText, dataset.nextPair].join())"""


@pytest.mark.parametrize("example", ["story", "japanese"])
def test_a_step_looks_the_same_however_it_was_reached(visit, example):
    opened, stepped = (
        visit(f"/?example={example}&step={step}", reduced_motion="reduce") for step in (20, 17)
    )
    expect_status(opened, re.compile("Merge 20 of"))
    expected = opened.locator(".stepper").evaluate(SHOWN)
    for name, times in (("Next merge", 3), ("Next merge", 2), ("Previous merge", 2)):
        for _ in range(times):
            button(stepped, name).click()
        is_there = stepped.locator(".status").text_content().startswith("Merge 20 of")
        assert (stepped.locator(".stepper").evaluate(SHOWN) == expected) == is_there
    assert is_there


@pytest.mark.parametrize("view", ["Running text", "Distinct words"])
def test_a_long_layout_scrolls_to_the_pair(visit, view):
    page = visit("/?example=story")
    choose_option(page, view)
    is_in_sight = "({ stepper: { stage } }) => Boolean(stage.firstInSight(stage.layout.marked))"
    for step in (1, 2, 90, 89, 3, 60):
        page.get_by_role("slider").fill(str(step))
        expect(page.locator(".story")).to_contain_text("Why")
        page.wait_for_function(is_in_sight, arg=page.locator(".stepper").element_handle())
