import re

import pytest
from playwright.sync_api import expect

import bpe
from bpe.notation import Notation
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.stepper.trace import BLOCK
from tests.browser.driving import (
    button,
    chips,
    choose_option,
    corpus_box,
    expect_status,
    go_to,
    paste,
    play_fastest,
    project,
    settle,
    values,
)
from tests.server import running_app
from tests.support import MARKUP, TURTLE


def test_turtle_steps_from_28_tokens_to_15(visit):
    page = visit()
    for panel in (".controls", ".picture", ".bars", "[data-reason]", ".outcome"):
        expect(page.locator(panel)).to_be_in_viewport(ratio=1)
    for step, tokens in enumerate([28, 24, 20, 17, 15]):
        expect_status(page, f"Merge {step} of 4")
        expect(chips(page)).to_have_count(tokens)
        expect(page.locator(".corpus-tokens b")).to_have_text(str(tokens))
        button(page, "Next merge").click()
    expect(page.locator("[data-reason]")).to_contain_text("no pair occurs twice")
    choose_option(page, "Ids")
    expect(chips(page)).to_have_text(list(map(str, bpe.train(TURTLE).encode(TURTLE))))


def test_compare_as_a_servers_very_first_request(visit):
    with running_app() as fresh:
        page = visit(f"{fresh.url}/compare")
        expect(values(page)).to_have_text(["25", "28", "5", "15"])
        expect(page.get_by_role("link", name="Learn")).to_be_visible()


def test_a_step_marks_what_was_made_and_what_comes_next(visit):
    page = visit("/?example=turtle&step=2")
    expect_status(page, "Merge 2 of 4")
    expect(chips(page, ".new")).to_have_text(["low"] * 4)
    expect(chips(page, ".pair-right")).to_have_text(["e"] * 3)
    chips(page).first.hover()
    expect(page.get_by_role("tooltip")).to_have_text("id257bytes6C 6F 77parentslo + w (256, 119)")
    page.locator(".bars li", has_text="e + r").hover()
    expect(chips(page, ".pair-right")).to_have_text(["r"] * 2)
    page.locator(".listed button", has_text=re.compile("^lo$")).click()
    expect_status(page, "Merge 1 of 4")


def test_the_row_of_tokens_grows_back_to_the_first_as_it_is_scrolled(visit):
    page = visit("/?example=story&step=120")
    buttons = page.locator(".listed button")
    expect(buttons.first).to_be_in_viewport(ratio=0.9)
    while (last := buttons.last.get_attribute("data-step")) != "1":
        buttons.last.scroll_into_view_if_needed()
        expect(buttons.last).not_to_have_attribute("data-step", last)
    tokenizer = bpe.train(EXAMPLES["story"].read())
    made = [Notation(tokenizer).label(merge.id) for merge in tokenizer.merges[:120]]
    expect(buttons).to_have_text(made[::-1])


def test_a_tie_shows_the_other_pairs_and_words_their_counts(visit):
    page = visit("/?example=cs336")
    expect(page.locator(".story")).to_contain_text("tied with e + s")
    choose_option(page, "Distinct words")
    expect(page.locator(".layout .line")).to_have_text(
        ["low× 5", "lower× 2", "widest× 3", "newest× 6"]
    )


def test_hex_and_ids_are_one_click_away(visit):
    page = visit()
    expect(chips(page).last).to_have_text("🐢4/4")
    expect(page.locator(".in-ids, .stepper .code")).to_have_count(0)
    choose_option(page, "Details")
    expect(chips(page).last).to_have_text("A2🐢")
    expect(page.locator(".in-ids")).to_have_text("(108, 111) → 256")


def test_keys_play_and_the_ends(visit):
    page = visit()
    expect_status(page, "Merge 0 of 4")
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    corpus_box(page).press("ArrowRight")  # the box keeps its own keys
    expect_status(page, "Merge 1 of 4")
    play_fastest(page)
    expect_status(page, "Merge 4 of 4")
    choose_option(page, "First step")
    expect_status(page, "Merge 0 of 4")


SEEN = """stepper => [
    stepper.querySelector(".status").textContent,
    stepper.querySelectorAll("[data-just-made]").length,
    stepper.querySelectorAll("[data-next-pair]").length,
    stepper.querySelector(".corpus-tokens b").textContent,
].join()"""


@pytest.mark.parametrize(
    ("motion", "beats"),
    [("no-preference", ["0,0,28", "4,0,24", "4,4,24"]), ("reduce", ["4,4,24"])],
)
def test_the_pair_joins_before_the_next_one_lights_up(visit, motion, beats):
    page = visit(reduced_motion=motion)
    expect_status(page, "Merge 0 of 4")
    settle(page)
    page.locator(".stepper").evaluate(
        f"""stepper => {{
            window.seen = new Set();
            new MutationObserver(() => seen.add(({SEEN})(stepper)))
                .observe(stepper, {{ subtree: true, attributes: true }});
        }}"""
    )
    button(page, "Next merge").click()
    expect(page.locator("[data-just-made][data-next-pair]")).to_have_count(4)
    seen = [each for each in page.evaluate("[...seen]") if not each.startswith("Merge 0")]
    assert seen == [f"Merge 1 of 4,{beat}" for beat in beats]


def test_a_second_press_does_not_wait_for_the_first(visit):
    twice = f"next => (next.click(), next.click(), ({SEEN})(next.closest('.stepper')))"
    assert button(visit(), "Next merge").evaluate(twice) == "Merge 2 of 4,4,0,20"


def test_a_typed_sentence_is_watched_and_kept_in_the_link(visit):
    page, sentence = visit("/?example=story&step=200"), "the rain came 🐢"
    page.get_by_label("Sentence to watch").fill("")
    page.keyboard.type(sentence)
    page.keyboard.press("ArrowLeft")  # the box keeps its own keys
    tokenizer = bpe.train(EXAMPLES["story"].read())
    watched = page.locator("[data-watched] .chip")
    expect(page).to_have_url(re.compile("watched=the.rain.came.%F0"))
    page.reload()
    expect(watched).to_have_count(len(tokenizer.first(200).encode(sentence)))
    choose_option(page, "Last step")
    expect(page.locator(".watched-tokens")).to_have_text(
        f"18 → {len(tokenizer.encode(sentence))} tokens"
    )
    expect(button(page, "See how GPT-4o cuts this sentence")).to_be_visible()


def test_a_pair_of_the_sentence_shows_its_own_count_and_is_offered_only_if_it_occurs(visit):
    page, story = visit("/?example=story&watched=ferry+zq"), EXAMPLES["story"].read()
    chips(page).first.click()
    expect(page.locator(".column h2")).to_have_text(f"This pairf + e{story.count('fe')} times")
    expect(page.locator(".column .pair-right").first).to_have_text("e")
    expect(page.locator(".take")).to_have_text("Merge f + e instead")
    chips(page).filter(has_text="z").click()
    expect(page.locator(".column")).to_have_text("This pairz + q0 timesIt is not in the corpus.")
    expect(page.locator(".take")).to_be_hidden()


def test_the_toy_leads_to_a_whole_training_that_plays_without_fetching_its_steps(visit):
    page, story = visit("/?step=4"), EXAMPLES["story"].read()
    tokenizer = bpe.train(story)
    button(page, "Now watch it learn from a long text").click()
    expect(page.locator(".passed .chip").first).to_be_visible()
    expect(page.locator(".at-end")).to_be_visible(timeout=90_000)
    last = len(tokenizer.merges)
    expect_status(page, f"Merge {last} of {last}")
    expect(page.locator(".corpus-tokens b")).to_have_text(f"{len(tokenizer.encode(story)):,}")
    assert page.evaluate("bpeVisits.step.frames.size") <= 3 * BLOCK


def test_pause_ends_fast_play_on_a_full_step(visit):
    page, story = visit("/?example=story&step=100"), EXAMPLES["story"].read()
    button(page, "Play").click()
    page.wait_for_function("bpeVisits.step.step > 150")
    button(page, "Pause").click()
    expect(page.locator(".column [data-next-pair]").first).to_be_visible()
    step = int(page.get_by_role("slider").input_value())
    count = bpe.train(story).merges[step].count
    expect(page.locator(".winner .figure")).to_have_text(str(count))
    expect(page).to_have_url(re.compile(f"step={step}"))


def test_the_sliders_track_is_the_token_count(visit):
    page = visit()
    expect_status(page, "Merge 0 of 4")
    outline = page.locator(".curve").evaluate("curve => curve.style.clipPath")
    tops = re.findall(r"([\d.]+)%[,)]", outline)[1:-1]
    assert [round(28 * (1 - float(top) / 100)) for top in tops] == [28, 24, 20, 17, 15]


def test_a_word_in_bytes_can_be_read_and_offers_characters(visit):
    page = visit("/?step=0")
    paste(page, "मानव मानव नाम " * 40 + " ".join(map(chr, range(0x915, 0x939))))
    page.get_by_role("slider").fill("1")
    expect(page.locator(".column .written").first).to_have_text("मानव")
    expect(page.locator(".listed .chip")).to_have_text("म1–2/3")
    expect(page.locator(".stepper .code")).to_have_count(0)
    button(page, "Start from characters").click()
    expect(page).to_have_url(re.compile("base=chars"))


def test_any_step_of_a_long_run_is_reached_and_no_click_is_lost(visit):
    page = visit("/?example=python-manual&split=none&max_merges=10000")
    button(page, "Next merge").evaluate(
        "button => { for (let n = 0; n < 150; n++) button.click() }"
    )
    expect_status(page, "Merge 150 of 10,000")
    page.get_by_role("slider").fill("7777")
    corpus = EXAMPLES["python-manual"].read()
    ids = bpe.train(corpus, bpe.Settings(split="none", max_merges=7777)).encode(corpus)
    expect(page.locator(".corpus-tokens b")).to_have_text(f"{len(ids):,}")
    choose_option(page, "Running text")
    choose_option(page, "Ids")
    expect(page.locator(".views")).to_have_attribute("aria-busy", "false")
    shown = list(map(int, chips(page).all_text_contents()))
    assert len(shown) > 100
    assert shown == ids[: len(shown)]


def test_the_step_survives_a_quick_page_change_and_a_reload(visit):
    page = visit()
    paste(page, "banana bandana banana")
    button(page, "Next merge").dblclick()
    go_to(page, "Compare")
    expect(values(page)).to_have_count(4)
    go_to(page, "Merges")
    expect_status(page, re.compile("Merge 2 of"))
    page.reload()
    expect_status(page, re.compile("Merge 2 of"))
    expect(corpus_box(page)).to_have_value("banana bandana banana")


def test_projector_mode_hides_the_answer_until_asked(visit):
    page = visit()
    project(page)
    page.wait_for_function("document.fullscreenElement")
    for key in ("PageDown", " ", "PageUp"):
        page.keyboard.press(key)
    expect_status(page, "Merge 1 of 4")
    page.locator(".stepper .options").press("Enter")
    button(page, "Hide answer").press("Enter")  # what has the focus next must not take space
    expect(page.locator(".bars li, .layout .pair-left")).to_have_count(0)
    page.keyboard.press(" ")
    expect(page.locator(".bars .winner")).to_have_text("lo + w4")
    expect_status(page, "Merge 1 of 4")
    page.keyboard.press("PageDown")
    expect_status(page, "Merge 2 of 4")
    settle(page)
    button(page, "Exit projector").click()
    expect(page.locator(".projector")).to_have_count(0)


def test_markup_stays_text(visit):
    page = visit("/?split=none")
    paste(page, f"{MARKUP} {MARKUP} ")
    choose_option(page, "Running text")
    choose_option(page, "Last step")
    expect(chips(page)).to_have_text([f"{MARKUP} ".replace(" ", "␣")] * 2)
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_right_to_left_text_reads_in_order(visit):
    page = visit("/?base=chars&max_merges=0")
    paste(page, "go سل 12 م")
    expect(chips(page)).to_have_count(10)
    places = chips(page).evaluate_all(
        "all => all.map(chip => [chip.getBoundingClientRect().x, chip.textContent])"
    )
    assert "".join(text for _, text in sorted(places) if text != "␣") == "goم12لس"
